#!/bin/sh
# Installs Redis or Chromium for `make`, unless there is one already.
# It never fails the build: without Redis the playground still runs, and the tests say what they lack.

has() { command -v "$1" >/dev/null 2>&1; }

from_debian() {
    [ "$(id -u)" = 0 ] && has apt-get || return 1
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

from_conda_forge() {
    for tool in micromamba mamba conda; do
        has $tool && $tool create -y -q -p "$PWD/.venv/redis" --override-channels -c conda-forge redis-server >/dev/null && return
    done
    return 1
}

case $1 in
redis)
    has redis-server || has valkey-server || [ -x .venv/redis/bin/redis-server ] && exit 0
    echo "Installing Redis…"
    from_debian redis-server || from_conda_forge || { has brew && brew install redis; } ||
        echo "Redis could not be installed. Install redis-server to keep games and to run the tests."
    ;;
chromium)
    has chromium || has chromium-browser || has google-chrome && exit 0
    echo "Installing Chromium for the browser tests…"
    from_debian chromium fonts-noto-color-emoji || .venv/bin/playwright install chromium ||
        echo "Chromium could not be installed, so the browser tests will be skipped."
    ;;
esac
