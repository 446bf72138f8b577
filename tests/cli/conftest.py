import asyncio

import pytest

from tests.kit.bot_process import environment, run_to_end


@pytest.fixture
def tgbot(tmp_path):
    """Runs the command to its end, in an empty folder."""

    async def run(*arguments, typed="", **settings):
        env = environment(**{"DATA_DIR": tmp_path / "data"} | settings)
        return await asyncio.to_thread(run_to_end, arguments, env, tmp_path, typed)

    return run
