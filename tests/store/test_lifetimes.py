from tgbot.rules.clock import DAY

BOUNDED = {"format", "lost", "pulse", "deadlines", "timers", "lobbies", "inbox", "outbox"}
"""Keys that do not expire. docs/architecture.md gives the bound of each."""


async def test_every_key_expires_or_is_bounded_and_games_are_kept_180_days(stage, redis_server):
    first, second = await stage.game(2)
    await first.guesses(second.code)
    finished = stage.game_id
    await stage.game(2)
    await stage.lobby(1)
    await stage.restart(flood_control=True)
    await first.says("/rules")

    client, prefix = redis_server.client, stage.database.prefix
    lasting = {k.decode().removeprefix(prefix) for k in client.scan_iter() if client.ttl(k) == -1}
    assert {key.partition(":")[0] for key in lasting} <= BOUNDED
    assert round(client.ttl(f"{prefix}game:{finished}") / DAY) == 180
    assert (client.zcard(prefix + "deadlines"), client.scard(prefix + "lobbies")) == (2, 1)
