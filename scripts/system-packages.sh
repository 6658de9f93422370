#!/bin/sh
# Install the Debian or Ubuntu packages that are missing. "test" adds what only the tests need.
set -eu

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu: see README.md for what Manim needs here."
    exit 0
fi

python=${PYTHON:-python3}
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "linclass needs Python 3.11 or later; try make PYTHON=python3.11")'
version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')

# pip builds pycairo and ManimPango from source, and a bare system has neither a good sans nor a Chinese font.
wanted="pkg-config libcairo2-dev libpango1.0-dev fonts-inter fonts-wqy-microhei"
"$python" -c 'import ensurepip' 2>/dev/null || wanted="$wanted python$version-venv"
[ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] || wanted="$wanted python$version-dev"
if [ "${1:-}" = test ]; then
    wanted="$wanted poppler-utils"
    # Ubuntu has Chromium only as a snap. The page's tests use it if it is on PATH.
    if grep -q '^ID=debian' /etc/os-release; then wanted="$wanted chromium"; fi
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing the missing system packages:$missing"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
