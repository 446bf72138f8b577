"""Settings, from the environment or a .env file."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from tgbot.config.pasted import InvalidValue, readable, tidy, without_marks
from tgbot.config.urls import passwords_in
from tgbot.config.values import READERS
from tgbot.rules.clock import DEFAULT_TURN_SECONDS

DEFAULT_PORT = 8080
PLAYGROUND = "playground"
HOW_TO_SET_OWNER = "Send /id to the bot, and put your id in .env as OWNER_IDS."
_NAME = re.compile("[A-Z_][A-Z0-9_]*")

log = logging.getLogger(__name__)


class SettingsError(Exception):
    """A bad setting. The message names the setting but never its value, which may be a secret."""


@dataclass(frozen=True, slots=True)
class Settings:
    bot_token: str = field(default="", repr=False)
    bot_api_url: str = field(default="https://api.telegram.org", repr=False)
    proxy_url: str = field(default="", repr=False)
    redis_url: str = field(default="", repr=False)
    data_dir: Path = field(default_factory=lambda: user_data_path("break-the-code"))
    backup_dir: Path | None = None
    backup_keep: int = 7
    owner_ids: tuple[int, ...] = ()
    turn_seconds: int = DEFAULT_TURN_SECONDS
    flood_control: bool = True
    webhook_url: str = ""
    webhook_secret: str = field(default="", repr=False)
    host: str = "127.0.0.1"
    port: int | None = None
    log_format: str = "text"
    log_level: str = "info"

    @property
    def namespace(self) -> str:
        """The namespace for Redis keys: the bot's id, which outlives a token, or "playground"."""
        return self.bot_token.partition(":")[0] or PLAYGROUND

    @property
    def backups(self) -> Path:
        return self.backup_dir or self.data_dir / "backups"

    @property
    def listen_port(self) -> int:
        return DEFAULT_PORT if self.port is None else self.port

    @property
    def secrets(self) -> list[str]:
        found = [self.bot_token.partition(":")[2], self.webhook_secret]
        for url in (self.bot_api_url, self.proxy_url, self.redis_url):
            found += passwords_in(url)
        return [secret for secret in found if secret]


def load_settings(environment: Mapping[str, str], env_file: Path = Path(".env")) -> Settings:
    """Load the settings. The environment overrides the file; an empty value means the default."""
    in_file = _read_env_file(env_file)
    given = in_file | dict(environment)
    _point_out_misspellings(in_file, given)
    values: dict[str, Any] = {}
    for name, (read, expected) in READERS.items():
        if value := tidy(given.get(name, "")):
            try:
                values[name.lower()] = read(readable(value))
            except InvalidValue as error:
                raise SettingsError(f"{name} {error}.") from None
            except (ValueError, KeyError, RuntimeError):
                raise SettingsError(f"{name} must be {expected}.") from None
    settings = Settings(**values)
    if settings.webhook_url and not settings.webhook_secret:
        raise SettingsError("WEBHOOK_SECRET is required when WEBHOOK_URL is set.")
    return settings


def _point_out_misspellings(in_file: Mapping[str, str], given: Mapping[str, str]) -> None:
    """Warn of names that resemble a setting. Not an error: other programs may read the file."""
    for name in sorted(in_file.keys() - READERS.keys()):
        alike = "BOT_TOKEN" if name.endswith("TOKEN") else name
        for meant in get_close_matches(alike, READERS, n=1, cutoff=0.7):
            if in_file[name] and not given.get(meant):
                log.warning("%s is not a setting of this bot. Did you mean %s?", name, meant)


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SettingsError(
            f"{path} is not UTF-8. Save it again with the encoding UTF-8."
        ) from None
    values: dict[str, str] = {}
    for binding in parse_stream(StringIO(without_marks(text))):
        name, raw = (binding.key or "").upper(), binding.original.string
        # Fail rather than skip the line: a mistyped BOT_TOKEN line would start the playground.
        if binding.error or (name and (binding.value is None or not _NAME.fullmatch(name))):
            line = binding.original.line + raw[: len(raw) - len(raw.lstrip())].count("\n")
            named = next((f" ({each})" for each in READERS if each in raw.upper()), "")
            raise SettingsError(
                f"{path}, line {line}{named}: write it as NAME=value, in Latin letters."
            )
        if name:
            earlier, values[name] = values.get(name), tidy(binding.value or "")
            if earlier and not values[name] and name in READERS:
                log.warning("%s is given a value in %s, but a later line empties it", name, path)
    return values
