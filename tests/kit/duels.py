"""Finishing a duel quickly, by the buttons' own data."""


async def running(stage):
    return [record for record in await stage.records() if record["status"] == "running"]


def players_of(stage, record):
    by_id = {friend.id: friend for friend in stage.friends}
    return [by_id[player["id"]] for player in record["players"]]


async def win(stage, record, winner=None):
    """The starter guesses at once: rightly, unless the other is to win. Returns the winner."""
    starter, other = players_of(stage, record)
    code = record["players"][1]["code"]
    if winner is other:
        code = [code[0] % 11 + 1, *code[1:]]
    data = f"guess!:{record['id']}:0:1.{'.'.join(map(str, code))}"
    await starter.taps_data(data)
    return winner or starter
