import subprocess
import sys

LIST_IMPORTS = """
import importlib, pkgutil, sys
before = set(sys.modules)
import tgbot.rules
for module in pkgutil.iter_modules(tgbot.rules.__path__, "tgbot.rules."):
    importlib.import_module(module.name)
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*(name for name in loaded - sys.stdlib_module_names if not name.startswith("_")))
"""


def test_the_rules_need_only_the_standard_library():
    assert subprocess.check_output([sys.executable, "-c", LIST_IMPORTS], text=True).split() == [
        "tgbot"
    ]
