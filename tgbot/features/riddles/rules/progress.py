"""A player's record with riddles, and a member's row in a group's table."""

from dataclasses import dataclass, replace

from tgbot.features.riddles.rules.riddle import Difficulty

RUN_TO_RISE = 2


@dataclass(frozen=True, slots=True)
class Progress:
    level: Difficulty = Difficulty.EASY
    run_at_level: int = 0
    solved: int = 0
    run: int = 0
    best_run: int = 0

    def after(self, level: Difficulty, *, solved: bool) -> "Progress":
        """At the player's own level, a run of solutions raises it and a failure lowers it."""
        run = self.run + 1 if solved else 0
        counted = replace(
            self, solved=self.solved + solved, run=run, best_run=max(self.best_run, run)
        )
        if level is not self.level:
            return counted
        if solved and self.run_at_level + 1 < RUN_TO_RISE:
            return replace(counted, run_at_level=self.run_at_level + 1)
        step = 1 if solved else -1
        return counted.at(Difficulty(min(max(level + step, min(Difficulty)), max(Difficulty))))

    def at(self, level: Difficulty) -> "Progress":
        return replace(self, level=level, run_at_level=0)


@dataclass(frozen=True, slots=True)
class Solver:
    name: str
    solved: int = 0
