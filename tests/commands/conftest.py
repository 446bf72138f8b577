import asyncio
import subprocess

import pytest

from tests.kit.bot_process import TGBOT, environment


@pytest.fixture
def tgbot(tmp_path):
    """Runs the command to its end, in an empty folder."""

    async def run(*arguments, typed="", **settings):
        env = environment(**{"DATA_DIR": tmp_path / "data"} | settings)
        return await asyncio.to_thread(
            subprocess.run,
            [*TGBOT, *arguments],
            env=env,
            cwd=tmp_path,
            capture_output=True,
            input=typed,
            text=True,
            timeout=60,
        )

    return run
