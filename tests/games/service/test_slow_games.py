from benchmarks.slow_games import median_hours, nights


async def test_plans_halve_a_games_hours(club):
    without, planned = [await median_hours(club.database, 3, 9, plans=p) for p in (False, True)]
    assert planned <= without / 2


async def test_no_turn_is_lost_and_no_phone_rings_in_a_players_own_night(club):
    counts = await nights(club.database, 14)
    assert min(counts["missed"], counts["across"]) > 0
    assert (counts["missed at night"], counts["audible at night"]) == (0, 0)
