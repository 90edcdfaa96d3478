# shellcheck shell=sh
# shellcheck disable=SC2154
# Set-up shared by ./play and ./check, which set $root. Stamps in .tools make later runs instant.
# All of it talks on stderr and leaves stdin alone: both belong to the program.

# A library that Qt loads, and the Debian package that holds it.
QT_LIBRARIES="
libEGL.so.1:libegl1 libGL.so.1:libgl1 libglib-2.0.so.0:libglib2.0-0 libdbus-1.so.3:libdbus-1-3
libfontconfig.so.1:libfontconfig1 libxkbcommon.so.0:libxkbcommon0
libgssapi_krb5.so.2:libgssapi-krb5-2 libxkbcommon-x11.so.0:libxkbcommon-x11-0
libX11-xcb.so.1:libx11-xcb1 libxcb-cursor.so.0:libxcb-cursor0 libxcb-icccm.so.4:libxcb-icccm4
libxcb-image.so.0:libxcb-image0 libxcb-keysyms.so.1:libxcb-keysyms1 libxcb-randr.so.0:libxcb-randr0
libxcb-render.so.0:libxcb-render0 libxcb-render-util.so.0:libxcb-render-util0
libxcb-shape.so.0:libxcb-shape0 libxcb-shm.so.0:libxcb-shm0 libxcb-sync.so.1:libxcb-sync1
libxcb-util.so.1:libxcb-util1 libxcb-xfixes.so.0:libxcb-xfixes0 libxcb-xkb.so.1:libxcb-xkb1
"

has() { command -v "$1" >/dev/null 2>&1; }

find_python() {
    for name in python3 python3.11 python; do
        if has "$name" && "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
            command -v "$name"
            return
        fi
    done
}

missing_packages() {
    known=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null || true)
    for pair in $QT_LIBRARIES; do
        case "$known" in *"${pair%%:*} "*) ;; *) printf ' %s' "${pair#*:}" ;; esac
    done
    has fc-list || printf ' fontconfig'
    [ -n "$(fc-list :lang=zh-cn 2>/dev/null)" ] || printf ' fonts-wqy-microhei'
    [ -s /etc/ssl/certs/ca-certificates.crt ] || ! has apt-get || printf ' ca-certificates'
}

# Only for speed: without these the kernels run as plain Python. Setting CC means hands off.
missing_compiler() {
    [ -z "${CC:-}" ] || return 0
    has cc || has gcc || printf ' gcc libc6-dev'
    python=$(find_python)
    [ -z "$python" ] || "$python" -c '
import os, sys, sysconfig
if not os.path.exists(sysconfig.get_path("include") + "/Python.h"):
    print(" libpython%d.%d-dev" % sys.version_info[:2], end="")'
}

prepare_system() {
    missing="$(missing_packages)$(missing_compiler)"
    if [ -n "$missing" ] && [ "$(id -u)" = 0 ] && has apt-get && [ ! -e "$tools/tried-apt" ]; then
        echo "Installing system packages:$missing"
        : >"$tools/tried-apt"
        apt-get update -qq || true
        # shellcheck disable=SC2086
        DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing || true
        missing="$(missing_packages)$(missing_compiler)"
    fi
    if [ -n "$missing" ]; then
        echo "Gridhouse wants some system packages. On Debian or Ubuntu, run:"
        echo "    sudo apt-get update && sudo apt-get install$missing"
    fi
    : >"$tools/system-checked"
    [ -n "$(missing_packages)" ] || : >"$tools/system-ready"
}

# The checks type-check the page for guests, and play it in a browser.
prepare_checkers() {
    missing=""
    has tsc || missing=" node-typescript"
    has chromium || has chromium-browser || has google-chrome || missing="$missing chromium"
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" = 0 ] && has apt-get; then
        echo "Installing system packages:$missing"
        apt-get update -qq
        # shellcheck disable=SC2086
        DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
    else
        echo "Some checks will be skipped. To have them on Debian, install:$missing"
    fi
}

prepare_environment() {
    python=$(find_python)
    if has uv && uv --version >/dev/null 2>&1; then
        uv=uv
    else
        uv="$tools/bin/uv"
        if [ ! -x "$uv" ]; then
            [ -n "$python" ] || { echo "Gridhouse needs Python 3.11 or later." && return 1; }
            echo "Fetching uv into $tools"
            "$python" "$root/scripts/get_uv.py" "$tools"
        fi
    fi
    echo "Setting up Gridhouse. This happens once, and can take a minute or two."
    # Commands in a virtual environment hold its path, so a moved folder needs a new one.
    [ ! -e "$tools/root" ] || [ "$(cat "$tools/root")" = "$root" ] || rm -rf "$root/.venv"
    echo "$root" >"$tools/root"
    if [ "$1" = check ]; then set -- --group dev; else set --; fi
    is_current play || set -- "$@" --reinstall-package gridhouse
    set -- sync --project "$root" --frozen --inexact --compile-bytecode "$@"
    export UV_PROJECT_ENVIRONMENT="$root/.venv"
    # The second try trusts the system's certificates, for networks that put in their own.
    "$uv" "$@" || "$uv" "$@" --native-tls
    "$root/.venv/bin/python" -m compileall -q "$root/src"
    "$root/.venv/bin/gridhouse" --version
}

# What a build depends on, apart from the source.
build_key() { echo "$root:${CC:-}:$(command -v cc || command -v gcc || true):"; }

is_current() {
    [ -x "$root/.venv/bin/python" ] && [ -x "$root/.venv/bin/gridhouse" ] && [ -e "$tools/$1" ] &&
        read -r built <"$tools/$1" && [ "$built" = "$(build_key)" ] &&
        [ -z "$(find "$root/pyproject.toml" "$root/setup.py" "$root/uv.lock" "$root/src" \
            -newer "$tools/$1" -type f \( -name '*_kernel.py' -o -name '*.pxd' -o -name '*.po' \
            -o -name '*.h' -o -name pyproject.toml -o -name setup.py -o -name uv.lock \))" ]
}

# prepare play|check [quietly]: "quietly" is for runs that open no window and need no reminder.
prepare() {
    tools="$root/.tools"
    [ -d "$tools" ] || mkdir "$tools"
    {
        if [ ! -e "$tools/system-ready" ] && [ "$(uname)" = Linux ]; then
            [ -n "${2:-}" ] && [ -e "$tools/system-checked" ] || prepare_system
        fi
        [ "$1" != check ] || prepare_checkers
        if ! is_current "$1"; then
            (prepare_environment "$1")
            build_key | tee "$tools/$1" >"$tools/play"
        fi
    } </dev/null >&2
}
