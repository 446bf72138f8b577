from tgbot.runtime.outbox.merging import merge
from tgbot.store.queues.messages import Post


def move(**details):
    return Post(-1, "move", brief="brief", game="game", **details)


def test_moves_in_different_topics_stay_apart():
    assert len(merge(move(thread=7), [move(thread=7), move(thread=8)])[1]) == 2


def test_merged_moves_are_silent_only_if_all_were():
    assert not merge(move(), [move(silent=True)])[0].silent
    assert merge(move(silent=True), [move(silent=True)])[0].silent


def test_a_card_that_was_to_start_afresh_still_does_in_its_latest_state():
    waiting = [Post(-1, "old", card="lobby", repost=True), Post(-1, "new", card="lobby")]
    assert merge(waiting[0], waiting[1:]) == (Post(-1, "new", card="lobby", repost=True), waiting)
