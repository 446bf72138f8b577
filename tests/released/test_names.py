"""A program written against a release keeps working."""

import pkgutil

import pytest

from tests.released.names import breaks, describe, released


def test_every_released_name_takes_the_calls_that_it_took():
    broken = []
    for name, then in released().items():
        try:
            broken += [f"{name}: {how}" for how in breaks(then, pkgutil.resolve_name(name))]
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
    assert broken == []


def original(game, seat=0, *, private=False, **details): ...


async def turned_async(game, seat=0, *, private=False, **details): ...


@pytest.mark.parametrize(
    "successor",
    [
        turned_async,
        lambda match, seat=0, *, private=False, **details: None,
        lambda seat, game=0, *, private=False, **details: None,
        lambda game, *, seat=0, private=False, **details: None,
        lambda game, seat, *, private=False, **details: None,
        lambda game, seat=1, *, private=False, **details: None,
        lambda game, seat=0, *, private=False, turn, **details: None,
        lambda game, seat=0, *, private=False: None,
    ],
)
def test_the_check_notices_a_break(successor):
    assert list(breaks(describe(original), successor))


def test_the_check_allows_a_new_argument_with_a_default():
    def extended(game, seat=0, turn=None, *, private=False, quiet=True, **details): ...

    assert list(breaks(describe(original), extended)) == []
