"""An hour of steady play, to see that memory stays flat: `make soak`. Exits 1 if it does not."""

import argparse
import asyncio
import statistics
import sys

import uvloop

from benchmarks.rig import rig

RATE = 100
GAMES_AT_ONCE = 100
SAMPLES = 60
ALLOWED_GROWTH = 0.03


async def main(minutes: float) -> int:
    async with rig(BACKUP_KEEP="7") as setup:
        await setup.start_bot()
        setup.crowd.rate = RATE
        playing = asyncio.create_task(setup.play(GAMES_AT_ONCE, in_a_row=10**6))
        samples = []
        for sample in range(1, SAMPLES + 1):
            await asyncio.wait([playing], timeout=minutes * 60 / SAMPLES)
            if playing.done():
                playing.result()
            setup.crowd.latencies.clear()
            samples.append(setup.megabytes())
            print(
                f"{sample}/{SAMPLES}: {samples[-1]:.1f} MB, {setup.crowd.updates:,} updates",
                flush=True,
            )
        playing.cancel()
    # The first third is left out: bounded caches are still filling.
    early, late = statistics.median(samples[20:30]), statistics.median(samples[50:])
    growth = late / early - 1
    flat = growth <= ALLOWED_GROWTH
    print(f"{early:.1f} MB, then {late:.1f} MB: {growth:+.1%}; {'met' if flat else 'MISSED'}")
    return int(not flat)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    sys.exit(uvloop.run(main(parser.parse_args().minutes)))
