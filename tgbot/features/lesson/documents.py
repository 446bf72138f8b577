"""The lesson as a stored game."""

from tgbot.features.lesson import rules
from tgbot.games.documents.match import Match
from tgbot.rules.modes import Traits
from tgbot.rules.moves import Move


class LessonMatch(Match):
    mode = "lesson"
    mode_traits = Traits(
        hints=True, in_statistics=False, misses_turns=False, has_plans=False, ends_quietly=True
    )

    def scripted_reply(self) -> Move | None:
        return rules.scripted_reply(self.game)

    def scripted_moves(self) -> set[int]:
        return rules.scripted_moves(self.game)
