"""Seeded tournaments, paired round by round and checked against the rules."""

from dataclasses import replace
from itertools import combinations
from math import ceil, log2
from random import Random

import pytest

from tgbot.features.tournaments.rules.pairing import next_round
from tgbot.features.tournaments.rules.tournament import Pairing, Tournament
from tgbot.rules.options import Options
from tgbot.rules.player import Player

RESULTS = [(2, 0)] * 10 + [(0, 2)] * 8 + [(1, 1), (0, 0)]
BYE = -1


def entered(count):
    return Tournament(1, Options(), tuple(Player(n + 1) for n in range(count)))


def played_out(count, seed, leaving=0.0):
    """Yields the tournament before each round, and the round; at last, None for the round."""
    tournament, random = entered(count), Random(seed)
    while paired := next_round(tournament, random):
        yield tournament, paired
        scored = tuple(p if p.is_bye else replace(p, halves=random.choice(RESULTS)) for p in paired)
        tournament = replace(tournament, rounds=(*tournament.rounds, scored))
        for entrant in tournament.active:
            if random.random() < leaving:
                tournament = tournament.without(entrant)
    yield tournament, None


def every_round(tournament):
    """By brute force: each way to pair those who are left, without a repeat."""
    careers = tournament.careers()

    def ways(left):
        if not left:
            yield []
            return
        one, *rest = left
        for other in rest:
            if not (careers[one].had_bye if other == BYE else other in careers[one].opponents):
                yield from ([(one, other), *more] for more in ways([e for e in rest if e != other]))

    return ways(tournament.active + [BYE] * (len(tournament.active) % 2))


@pytest.mark.parametrize("count", range(4, 65))
def test_every_size_keeps_the_pairing_rules_despite_drop_outs(count):
    *rounds, (final, _) = played_out(count, seed=count, leaving=0.06)
    for before, paired in rounds:
        assert sorted(e for pairing in paired for e in pairing.entrants) == before.active
        if next(every_round(before), None) if len(before.active) < 9 else True:
            assert sum(pairing.is_bye for pairing in paired) == len(before.active) % 2
    pairings = [frozenset(p.entrants) for each in final.rounds for p in each if p.halves != (0,)]
    assert len(set(pairings)) == len(pairings), "two met twice, or one had two byes"
    assert len(rounds) <= ceil(log2(count)) + 1
    if len(rounds) < ceil(log2(count)) + 1:
        assert yet_to_meet(final) == []
    if count > 8:  # With fewer, drop-outs can leave no pairing that shares them.
        assert_starts_are_shared(final)


def yet_to_meet(tournament):
    careers = tournament.careers()
    return [(a, b) for a, b in combinations(tournament.active, 2) if b not in careers[a].opponents]


@pytest.mark.parametrize("count", [4, 5, 6, 7])
def test_it_never_ends_early_while_two_could_still_meet(count):
    for seed in range(100):
        *rounds, (final, _) = played_out(count, seed, leaving=0.1)
        assert len(rounds) == final.planned_rounds or yet_to_meet(final) == []
        scored = [p.entrants for each in final.rounds for p in each if p.halves == (2,)]
        assert len(set(scored)) == len(scored), "one scored for two byes"


def test_a_bye_counts_as_an_equal_opponent_and_then_ranks_below_a_win():
    first = (
        Pairing((0, 1), halves=(2, 0)),
        Pairing((2, 3), halves=(2, 0)),
        Pairing((4,), halves=(2,)),
    )
    second = (
        Pairing((4, 0), halves=(0, 2)),
        Pairing((1, 2), halves=(2, 0)),
        Pairing((3,), halves=(2,)),
    )
    places = replace(entered(5), rounds=(first, second)).standings()
    assert [(p.number, p.entrant, p.halves, p.opponents_halves) for p in places] == [
        (1, 0, 4, 4), (2, 1, 2, 6), (3, 4, 2, 6), (4, 2, 2, 4), (5, 3, 2, 4),
    ]  # fmt: skip


def assert_starts_are_shared(tournament):
    for career in tournament.careers():
        starts = "".join("S" if started else "-" for started in career.started)
        assert abs(starts.count("S") - starts.count("-")) <= 2
        assert "SSS" not in starts
        assert "---" not in starts


@pytest.mark.parametrize("count", range(4, 11))
def test_without_drop_outs_every_round_is_played(count):
    for seed in range(40):
        *rounds, (final, _) = played_out(count, seed)
        assert len(rounds) == ceil(log2(count)) + 1
        assert_starts_are_shared(final)


@pytest.mark.parametrize("count", [4, 7, 8, 10])
def test_equal_scores_meet_where_they_can_and_the_bye_goes_to_the_lowest(count):
    def cost(pairs, careers):
        def must(entrant):
            started = careers[entrant].started
            lead = 2 * sum(started) - len(started)
            is_run = len(set(started[-2:])) == 1 < len(started)
            return lead > 0 if abs(lead) > 1 else started[-1] if is_run else None

        games = [pair for pair in pairs if BYE not in pair]
        return (
            sum(must(one) is not None and must(one) == must(other) for one, other in games),
            sum(careers[one].halves for one, other in pairs if other == BYE),
            sum((careers[one].halves - careers[other].halves) ** 2 for one, other in games),
        )

    for seed in range(15):
        for before, paired in list(played_out(count, seed))[:-1]:
            careers = before.careers()
            made = [(*pairing.entrants, BYE)[:2] for pairing in paired]
            assert cost(made, careers) == min(cost(way, careers) for way in every_round(before))


def test_whoever_has_started_less_starts():
    for before, paired in list(played_out(16, seed=1))[1:-1]:
        careers = before.careers()
        for starter, other in (pairing.entrants for pairing in paired):
            assert sum(careers[starter].started) <= sum(careers[other].started)


def test_the_first_round_is_drawn_by_lot():
    firsts = {
        frozenset(p.entrants) for seed in range(30) for p in next_round(entered(4), Random(seed))
    }
    assert firsts == set(map(frozenset, combinations(range(4), 2)))


def test_ties_go_by_opponents_points_then_by_fewer_starts_and_are_otherwise_shared():
    first = (
        Pairing((0, 1), halves=(2, 0)),
        Pairing((2, 3), halves=(0, 2)),
        Pairing((4, 5), halves=(2, 0)),
    )
    tournament = replace(entered(6), rounds=(first,))
    assert [(p.number, p.entrant) for p in tournament.standings()] == [
        (1, 3), (2, 0), (2, 4), (4, 1), (4, 5), (6, 2),
    ]  # fmt: skip
    second = (
        Pairing((3, 0), halves=(1, 1)),
        Pairing((1, 4), halves=(2, 0)),
        Pairing((5, 2), halves=(0, 0)),
    )
    places = replace(tournament, rounds=(first, second)).standings()
    assert [(p.entrant, p.halves, p.opponents_halves) for p in places] == [
        (0, 3, 5), (3, 3, 3), (1, 2, 5), (4, 2, 2), (2, 0, 3), (5, 0, 2),
    ]  # fmt: skip
