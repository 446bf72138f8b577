"""One line of the doctor's report."""

from typing import NamedTuple

OK, WARN, FAIL = "ok", "WARN", "FAIL"


class Finding(NamedTuple):
    verdict: str
    subject: str
    detail: str
    fix: str = ""
