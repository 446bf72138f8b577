"""The public records that `tgbot export` prints."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

from tgbot.rules.game import Game
from tgbot.rules.moves import Ask, Guess, Miss, Played, Resign
from tgbot.rules.player import Player

RECORD_FORMAT = 1


def game_record(
    game_id: str,
    chat: int | None,
    players: Sequence[Player],
    game: Game,
    mode: str,
    *,
    rated: bool,
    planned: Collection[int] = (),
) -> dict[str, object]:
    return {
        "format": RECORD_FORMAT,
        "id": game_id,
        "chat": chat,
        "mode": mode,
        "rated": rated,
        "status": game.status,
        "winner": game.winner,
        "rules": asdict(game.deal.rules),
        "table": list(game.deal.table),
        "players": [
            {"id": player.id, "name": player.name, "code": list(code)}
            | ({"computer": player.level} if player.level else {})
            for player, code in zip(players, game.deal.codes, strict=True)
        ],
        "moves": [
            move_record(played) | ({"planned": True} if at in planned else {})
            for at, played in enumerate(game.history)
        ],
    }


def move_record(played: Played) -> dict[str, object]:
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
