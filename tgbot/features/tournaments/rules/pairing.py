"""Swiss pairing, as a minimum-cost maximum matching of the entrants who have not met."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

from tgbot.features.tournaments.rules.tournament import (
    WIN,
    EntrantRecord,
    Pairing,
    Round,
    Tournament,
)

Pair = tuple[int, int]
Costs = Mapping[Pair, int]

_BYE = -1
"""The dummy opponent when the number of entrants is odd."""
_UNEVEN_STARTS, _UNEQUAL_SCORES, _UNEARNED_BYE, _UNFAIR_STARTS, _SECOND_BYE = (
    10**n for n in (0, 2, 6, 9, 12)
)
"""Penalties, smallest first. One of each outweighs a whole round's worth of the one before."""
_MUST = 2


def next_round(tournament: Tournament, random: Random) -> Round | None:
    """Pair the next round, which can be slow. None if the rounds are over or everyone has met."""
    rounds_left, active = tournament.planned_rounds - len(tournament.rounds), tournament.active
    if rounds_left < 1 or len(active) < 2:
        return None
    careers = tournament.careers()
    costs = _costs(random.sample(active, len(active)), careers)
    pairs = _best(costs, seats=len(active) + len(active) % 2, is_last=rounds_left == 1)
    pairs = pairs or _as_many_as_can_meet(costs, active, careers)
    if not pairs:
        return None
    leaders_first = sorted(pairs, key=lambda p: -sum(careers[e].halves for e in p if e != _BYE))
    return tuple(_seated(pair, careers) for pair in leaders_first)


def _as_many_as_can_meet(
    costs: Costs, active: list[int], careers: Sequence[EntrantRecord]
) -> list[Pair]:
    """The fallback when not all can get a new opponent: pair the most possible, and give byes."""

    def cost_of_bye(entrant: int) -> int:
        career = careers[entrant]
        return _UNEARNED_BYE * career.halves + _SECOND_BYE * career.had_bye

    games = _matching(
        {
            pair: cost - sum(map(cost_of_bye, pair))
            for pair, cost in costs.items()
            if _BYE not in pair
        }
    )
    resting = (entrant for entrant in active if all(entrant not in pair for pair in games))
    return [*games, *((entrant, _BYE) for entrant in resting)] if games else []


def _costs(entrants: Sequence[int], careers: Sequence[EntrantRecord]) -> Costs:
    """The cost of each pair that may meet. The order of `entrants` breaks ties."""
    wishes = [_wish_to_start(career) for career in careers]
    costs = {}
    for one, other in combinations(entrants, 2):
        if other not in careers[one].opponents:
            clash = min(abs(wishes[one]), abs(wishes[other])) * (wishes[one] * wishes[other] > 0)
            costs[one, other] = (
                _UNFAIR_STARTS * (clash == _MUST)
                + _UNEQUAL_SCORES * (careers[one].halves - careers[other].halves) ** 2
                + _UNEVEN_STARTS * clash
            )
    if len(entrants) % 2:
        due = (entrant for entrant in entrants if not careers[entrant].had_bye)
        costs |= {(entrant, _BYE): _UNEARNED_BYE * careers[entrant].halves for entrant in due}
    return costs


def _best(costs: Costs, seats: int, *, is_last: bool) -> list[Pair] | None:
    """The cheapest pairing, or a runner-up if (as among six) that would leave no next round."""
    cheapest = _cheapest(costs, seats)
    if cheapest is None or is_last or _leaves_a_round(costs, cheapest, seats):
        return cheapest
    others = filter(None, (_cheapest(_without(costs, [pair]), seats) for pair in cheapest))
    return min(
        (pairs for pairs in others if _leaves_a_round(costs, pairs, seats)),
        key=lambda pairs: sum(costs[pair] for pair in pairs),
        default=cheapest,
    )


def _leaves_a_round(costs: Costs, pairs: list[Pair], seats: int) -> bool:
    return _cheapest(dict.fromkeys(_without(costs, pairs), 0), seats) is not None


def _without(costs: Costs, pairs: Iterable[Pair]) -> Costs:
    taken = set(pairs)
    return {pair: cost for pair, cost in costs.items() if pair not in taken}


def _cheapest(costs: Costs, seats: int) -> list[Pair] | None:
    pairs = _matching(costs)
    return pairs if 2 * len(pairs) == seats else None


def _matching(costs: Costs) -> list[Pair]:
    """The cheapest matching among those with the most pairs."""
    import networkx  # noqa: PLC0415  (12 MB, which a bot without tournaments can spare)

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    matched = networkx.min_weight_matching(graph)
    return [pair for pair in costs if pair in matched or pair[::-1] in matched]


def _wish_to_start(career: EntrantRecord) -> int:
    """How strongly an entrant is due to move first (positive) or second (negative).

    As with colours in chess: never the same three times in a row, or three more of one kind.
    """
    lead, latest = _lead(career), career.started[-2:]
    if abs(lead) >= _MUST:
        return -_MUST if lead > 0 else _MUST
    if latest in ((True, True), (False, False)):
        return -_MUST if latest[0] else _MUST
    if lead or not latest:
        return -lead
    return -1 if latest[-1] else 1


def _lead(career: EntrantRecord) -> int:
    return 2 * sum(career.started) - len(career.started)


def _seated(pair: Pair, careers: Sequence[EntrantRecord]) -> Pairing:
    if pair[1] == _BYE:
        return Pairing(pair[:1], halves=(0 if careers[pair[0]].had_bye else WIN,))

    def claim_to_start(entrant: int) -> tuple[object, ...]:
        career = careers[entrant]
        return -_wish_to_start(career), _lead(career), career.started[::-1]

    return Pairing(tuple(sorted(pair, key=claim_to_start)))
