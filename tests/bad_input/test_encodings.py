"""A file whose encoding cannot be told is refused, and never stored as mojibake."""

import pytest

from commands.text import as_text
from keelbook import KeelbookError


def script(name):
    return f'# A warband\n{{"do": "remember", "figures": {{"scenarios.1": "{name}"}}}}\n'


@pytest.mark.parametrize("name", ["Peña", "Íñigo", "José", "Müller", "São", "Noël"])
def test_a_short_windows_1252_file_is_read_rightly_or_refused(name):
    try:
        assert as_text(script(name).encode("cp1252")) == script(name)
    except KeelbookError as error:
        assert "save the file as UTF-8" in error.message
        assert error.line == 2


@pytest.mark.parametrize("name", ["Чёрная лилия", "Иван Грозный", "Peña y Núñez", "Шевалье д'Арси"])
@pytest.mark.parametrize("byte", [b"\xff", b"\x98", b"\xc0"])
def test_utf8_with_one_corrupt_byte_is_refused_wherever_it_lies(name, byte):
    whole = script(name).encode()
    for place in range(whole.index(name.encode()) - 3, len(whole)):
        if (broken := whole[:place] + byte + whole[place + 1 :]).decode(errors="ignore").encode() != broken:
            with pytest.raises(KeelbookError, match="UTF-8"):
                as_text(broken)


@pytest.mark.parametrize("name", ["Сёма «Рыжий»", r"Первая\nвторая", "Шхуна Swift №2"])
def test_plain_windows_1251_is_still_read(name):
    assert as_text(script(name).encode("cp1251")) == script(name)
