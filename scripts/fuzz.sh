#!/bin/sh
# Run the long fuzz tests, setting up first if need be. Try --help.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
. "$root/scripts/prepare.sh"
prepare check
cd "$root"
if ! .venv/bin/python -c 'import atheris' 2>/dev/null; then
    PATH="$PATH:$root/.tools/bin" uv sync --frozen --inexact --group fuzz
fi
exec .venv/bin/python -m tests.fuzz "$@"
