"""A person with a phone. Every action waits until the bot has finished reacting."""

from tests.kit.fingers import tap_as_if_offered
from tests.kit.reading import (
    INVISIBLE,
    all_text,
    bot_messages,
    buttons_of,
    fa,
    find_button,
    labels_of,
    last_text,
    text_of,
)
from tgbot.deduction.information import Target
from tgbot.playground import inline
from tgbot.rules.question import Relation
from tgbot.rules.view import view_of
from tgbot.ui.language import language

ANY_QUESTION = "کارت وسطیت زوجه؟"
FOLDS = ("⚙️ بیشتر", "⚙️ بقیهٔ تنظیمات", "📒 دفترچه")


class Friend:
    def __init__(self, stage, user_id, name):
        self.stage, self.id = stage, user_id
        self.person = stage.world.add_person(user_id, name)
        self.chat = stage.world.state.chats[user_id]

    @property
    def sees(self):
        return text_of(self.latest)

    @property
    def has_seen(self):
        return all_text(self.chat)

    @property
    def latest(self):
        """The message that the bot last sent or reworded here."""
        return self.chat.messages[self.stage.last_touched[self.id]]

    @property
    def buttons(self):
        return labels_of(self.latest)

    async def says(self, text, chat=None, thread=None):
        """Returns the bot's latest message in that chat."""
        chat = chat or self.chat
        self.stage.world.write(self.person, chat, text, thread)
        await self.stage.settle()
        return last_text(chat) if bot_messages(chat) else ""

    async def replies(self, text, to):
        self.stage.world.reply(self.person, to, text)
        await self.stage.settle()

    def only_sees(self, chat=None):
        """The bot's ephemeral messages to this friend."""
        own = (e.message for e in (chat or self.stage.group).ephemeral if e.member == self.id)
        return [message for message in own if message["from"]["is_bot"]]

    @property
    def panel(self):
        """Their one ephemeral message in the stage's group."""
        (message,) = self.only_sees()
        return message

    async def taps_panel(self, *labels):
        for label in labels:
            if not find_button(self.panel, label) and (fold := find_button(self.panel, "📒")):
                await self.presses(self.panel, fold)
            button = find_button(self.panel, label)
            assert button, labels_of(self.panel)
            popup = await self.presses(self.panel, button)
        return popup

    def find(self, label, chat=None):
        """The newest message with such a button, and the button."""
        for message in reversed(
            bot_messages(chat) if chat else [*bot_messages(self.chat), self.latest]
        ):
            if button := find_button(message, label):
                return message, button
        raise AssertionError(f"no button {label!r} in: {last_text(chat or self.chat)}")

    async def taps(self, label, chat=None):
        """Returns the pop-up's text, if any. A button that is not shown may be one step behind."""
        shown = bot_messages(chat or self.chat)
        if shown and not any(find_button(message, label) for message in shown):
            for fold in filter(None, (find_button(shown[-1], each) for each in FOLDS)):
                await self.presses(shown[-1], fold)
        return await self.presses(*self.find(label, chat))

    async def presses(self, message, button):
        if "url" in button:
            return await self._opens(button["url"])
        query = self.stage.world.tap(self.person, message, button["callback_data"])
        return await self._follows(query)

    async def _follows(self, query):
        await self.stage.settle()
        assert query.answer is not None, "the tap was not answered"
        if url := query.answer.get("url"):
            await self._opens(url)
        return INVISIBLE.sub("", query.answer.get("text", ""))

    async def _opens(self, url):
        assert self.stage.world.open_link(self.person, url)
        await self.stage.settle()
        return ""

    @property
    def numbers(self):
        """Those on the latest message's buttons, in rising order."""
        return sorted(int(label) for label in self.buttons if label.isdigit())

    @property
    def blue_numbers(self):
        return sorted(
            int(b["text"]) for b in buttons_of(self.latest) if b.get("style") == "primary"
        )

    async def plays(self, *typed_moves):
        for move in typed_moves:
            await self.says(move)
            await self.taps("✅")

    async def plays_daily(self, questions=0, *, right=True):
        """From wherever today's try stands. Returns its record."""
        await self.says("/daily")
        record = max(await self.tries(), key=lambda record: record["day"])
        code = record["code"] if right else [record["code"][0] % 11 + 1, *record["code"][1:]]
        await self.plays(*[ANY_QUESTION] * questions, fa(*code))
        return max(await self.tries(), key=lambda record: record["day"])

    async def tries(self):
        return [record for record in await self.stage.tries() if record["player"] == self.id]

    async def names_the_bot(self):
        """Inline mode. Returns the answer."""
        query = inline.ask(self.stage.world, self.person)
        await self.stage.settle()
        return query.answer

    async def sends_inline(self, chat, result_id):
        (result,) = [r for r in (await self.names_the_bot())["results"] if r["id"] == result_id]
        return inline.send(self.stage.world, self.person, chat, result)

    async def plays_computer(self, level):
        """From the welcome."""
        await self.taps("🤖 بازی با ربات")
        await self.taps(f"🤖 {level}")

    async def seats_computer(self, level, chat=None):
        """In a lobby."""
        await self.taps("🤖 ربات", chat)
        return await self.taps(f"🤖 {level}", chat)

    async def takes_hint(self):
        await self.taps("❓")
        await self.taps("💡")

    async def taps_data(self, data, chat=None):
        """As if the bot's last message there had a button with this data."""
        return await self._follows(self.sends_tap(bot_messages(chat or self.chat)[-1], data))

    def sends_tap(self, message, data):
        """As if the message had such a button, and without waiting for the bot."""
        return tap_as_if_offered(self.stage.world, self.person, message, data)

    async def forges(self, data, message):
        return await self.presses(message, {"callback_data": data})

    async def drafts_question(self, target=None, subject="وسطی", relation="بزرگ‌تر از"):
        """Goes as far as the confirm card, with the first number that would teach something."""
        await self.taps("❓")
        await self._picks(target)
        await self.taps(subject)
        await self.taps(relation)
        if not any("✅" in label for label in self.buttons):
            await self.taps(fa((self.blue_numbers or self.numbers)[0]))

    async def asks(self, *details, **more):
        await self.drafts_question(*details, **more)
        await self.taps("✅")

    async def guesses(self, code, target=None):
        await self.taps("🎯")
        await self._picks(target)
        for card in code:
            await self.taps(fa(card))
        await self.taps("✅")

    async def _picks(self, target):
        opponents = [label for label in self.buttons if label.startswith(("👤", "🤖"))]
        if opponents:
            await self.taps(target.person.name if target else opponents[0])

    async def asks_something_new(self, target):
        """Asks, by buttons, what the hint would: the question that halves the notepad."""
        match = await self.stage.match()
        view = view_of(match.game, match.seat_of(self.id))
        question = Target(view, match.seat_of(target.id)).best_question().question
        t, (subject, relation, value) = language("fa"), question.claim(view.table)
        await self.taps("❓")
        await self._picks(target)
        await self.taps(t(f"button.subject.{subject}"))
        if relation is Relation.PARITY:
            await self.taps(t("button.odd" if value else "button.even"))
        else:
            await self.taps(t(f"relation.{relation}"))
            assert fa(value) in self.buttons
            await self.taps(fa(value))
        await self.taps("✅")
