#!/bin/sh
# Opens Keelbook in the browser. The first run installs it into .launcher, beside this file.
cd "$(dirname "$0")" || exit 1
own=.launcher/bin/python

fail() {
    printf '%s\n' "$@" >&2
    if [ -t 0 ]; then
        printf 'Press Enter to close. / Нажмите Enter, чтобы закрыть. '
        read -r _
    fi
    exit 1
}

find_python() {
    for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    return 1
}

# The import fails if the folder was moved; the comparison, if an update changed what is needed.
if ! { cmp -s pyproject.toml .launcher/installed.toml && "$own" -I -c 'import keelbook' 2>/dev/null; }; then
    find_python || fail "Keelbook needs Python 3.11 or newer: https://www.python.org/downloads/" \
        "Для Keelbook нужен Python 3.11 или новее."
    echo "Installing Keelbook. This needs the internet once. / Установка Keelbook: один раз нужен интернет."
    { "$python" -m venv --clear .launcher && echo '*' >.launcher/.gitignore &&
        "$own" -m pip install --quiet --disable-pip-version-check --editable . &&
        cp pyproject.toml .launcher/installed.toml; } ||
        fail "The installation failed; the cause is above." "Установка не удалась; причина указана выше."
fi

"$own" -m keelbook launch "$@" || fail
