#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
root="$(dirname "$source")"

# Gradescope's own harness needs the system's python3, so a newer one goes beside it.
find_python() {
    for name in /usr/bin/python3.{14,13,12,11} /usr/local/bin/python3 python3; do
        if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}
if ! python="$(find_python)"; then
    if command -v apt-get >/dev/null; then
        export DEBIAN_FRONTEND=noninteractive
        apt-get update
        apt-get install -y python3.11 python3.11-venv || apt-get install -y python3-venv
    elif command -v dnf >/dev/null; then
        dnf install -y python3.11 || dnf install -y python3
    fi
    if ! python="$(find_python)"; then
        echo "This image offers no Python 3.11 or later. Choose the base image Ubuntu 22.04." >&2
        exit 1
    fi
fi

umask 022
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet "$source/course"
