"""A player's totals and head-to-head records."""

from dataclasses import dataclass

RECENT_GAMES = 10


@dataclass(frozen=True, slots=True)
class Stats:
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    questions_in_wins: int = 0
    accuracies: tuple[int, ...] = ()
    """In percent, for the recent games in which the player asked something without a hint."""

    def after(self, *, won: bool, questions: int, accuracy: int | None) -> "Stats":
        accuracies = self.accuracies if accuracy is None else (*self.accuracies, accuracy)
        streak = self.streak + 1 if won else 0
        return Stats(
            games=self.games + 1,
            wins=self.wins + won,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            questions_in_wins=self.questions_in_wins + questions * won,
            accuracies=accuracies[-RECENT_GAMES:],
        )


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """A player's record against one opponent, in two-player games."""

    opponent: str
    wins: int
    losses: int
