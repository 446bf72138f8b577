PYTHON ?= python3
BIN := .venv/bin
QUICK := rules config util chat/test_routes.py games/service games/test_playing.py ui/test_catalogues.py \
	ui/test_payloads.py upgrades/test_stored_values.py upgrades/test_format_2.py

.PHONY: run test quick check redis chromium lock arena riddles slow bench reading soak chaos writes screenshots

run: .venv/run-ready redis
	@exec $(BIN)/tgbot run

# Bytecode is cached whatever the environment says, since each worker imports everything.
test: .venv/dev-ready redis chromium
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

quick: .venv/dev-ready redis
	$(BIN)/pytest -n $(shell getconf _NPROCESSORS_ONLN) $(addprefix tests/,$(QUICK))

check: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

arena riddles: .venv/dev-ready
	$(BIN)/python -m benchmarks.$@

slow: .venv/dev-ready
	$(BIN)/python -m benchmarks.slow_games

reading: .venv/dev-ready
	$(BIN)/python -m benchmarks.phrasings

bench soak chaos writes: .venv/dev-ready redis
	$(BIN)/python -m benchmarks.$@

screenshots: .venv/dev-ready redis chromium
	$(BIN)/python -m tests.kit.screenshots

redis: | .venv/run-ready
chromium: | .venv/dev-ready
redis chromium:
	@sh deploy/install-program.sh $@

lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --extra dev pyproject.toml -o constraints.txt

.venv/run-ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/dev-ready: .venv/run-ready
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	@touch $@
