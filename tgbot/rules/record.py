"""The public records that `tgbot export` prints."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from tgbot.rules import daily
from tgbot.rules.game import Game, Status
from tgbot.rules.modes import Mode, traits_of
from tgbot.rules.moves import Ask, Guess, Miss, Played, Resign
from tgbot.rules.player import Player
from tgbot.rules.rating import Unrated

RECORD_FORMAT = 1


def game_record(
    game_id: str,
    chat: int | None,
    players: Sequence[Player],
    game: Game,
    mode: Mode | None = None,
    unrated: Unrated | None = None,
) -> dict[str, object]:
    rated = mode and traits_of(mode, players).rated and not unrated
    mode = Mode.PRIVATE if mode is Mode.MATCHED else mode  # `rated` tells them apart.
    return {
        "format": RECORD_FORMAT,
        "id": game_id,
        "chat": chat,
        **({"mode": mode, "rated": rated} if mode else {}),
        "status": game.status,
        "winner": game.winner,
        "rules": asdict(game.deal.rules),
        "table": list(game.deal.table),
        "players": [
            {"id": player.id, "name": player.name, "code": list(code)}
            | ({"computer": player.level} if player.level else {})
            for player, code in zip(players, game.deal.codes, strict=True)
        ],
        "moves": [_move_record(played) for played in game.history],
    }


def daily_record(day: date, player: Player, game: Game, par: int) -> dict[str, object]:
    ending = "solved" if daily.is_solved(game) else "failed"
    return {
        "day": day.isoformat(),
        "player": player.id,
        "table": list(game.deal.table),
        "code": list(game.deal.codes[daily.HOLDER]),
        "moves": [
            {key: value for key, value in move.items() if key not in ("player", "target")}
            for move in map(_move_record, game.history)
        ],
        "status": "running" if game.status is Status.RUNNING else ending,
        "par": par,
        "points": daily.points(game, par),
    }


def _move_record(played: Played) -> dict[str, object]:
    match played.move:
        case Ask(player, target, question):
            reference = question.reference
            cited: dict[str, object] = (
                {"plus": list(reference.plus), "minus": list(reference.minus)}
                if reference.number is None
                else {"number": reference.number}
            )
            return {
                "kind": "ask",
                "player": player,
                "target": target,
                "subject": question.subject,
                "relation": question.relation,
                **cited,
                "answer": played.result,
            }
        case Guess(player, target, code):
            return {
                "kind": "guess",
                "player": player,
                "target": target,
                "code": list(code),
                "right": played.result,
            }
        case Miss(player):
            return {"kind": "miss", "player": player}
        case Resign(player):
            return {"kind": "resign", "player": player}
