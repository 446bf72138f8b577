"""Break the Code («بریک د کد») for Telegram."""

from tgbot.compat import keep_released_names

keep_released_names()
