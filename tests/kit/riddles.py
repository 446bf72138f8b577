"""Reading the riddles that a stage has dealt."""

from tests.kit.reading import buttons_of
from tgbot.cli.records import records
from tgbot.features.riddles.documents import StoredRiddle
from tgbot.store.transaction import Transaction


async def exported(stage):
    return [record async for record in records(stage.database, "riddles")]


def id_of(message):
    return next(
        b["callback_data"].split(":")[1]
        for b in buttons_of(message)
        if "answer" in b.get("callback_data", "")
    )


async def riddle_in(stage, message):
    return (await Transaction(stage.database, 0).get(StoredRiddle, id_of(message))).riddle
