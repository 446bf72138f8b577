"""The yardstick: python-telegram-bot with default settings and no storage."""

import os

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler, ContextTypes


async def answer_and_edit(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
    query = update.callback_query
    count = str(int(query.data) + 1)
    await query.answer()
    button = InlineKeyboardButton("next", callback_data=count)
    await query.edit_message_text(count, reply_markup=InlineKeyboardMarkup.from_button(button))


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["BOT_TOKEN"])
    application = builder.base_url(os.environ["BOT_API_URL"] + "/bot").build()
    application.add_handler(CallbackQueryHandler(answer_and_edit))
    application.run_polling()
