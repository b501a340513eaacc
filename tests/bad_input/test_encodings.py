import pytest

from commands.inputs.text_file import as_text
from keelbook import KeelbookError, speaking


def script(name):
    return f'# A warband\n{{"do": "remember", "figures": {{"scenarios.1": "{name}"}}}}\n'


@pytest.mark.parametrize("name", ["Сёма «Рыжий»", r"Первая\nвторая", "Шхуна Swift №2", "штраф", "долг"])
def test_windows_1251_is_read(name):
    assert as_text(script(name).encode("cp1251")) == script(name)


@pytest.mark.parametrize("name", ["Ян", "Ёж", "я", "№2"])
def test_in_russian_even_one_letter_of_windows_1251_is_read(name):
    with speaking("ru"):
        assert as_text(script(name).encode("cp1251")) == script(name)


@pytest.mark.parametrize("name", ["Íñigo", "José", "Åsa Sjörövare", "d’Arcy"])
def test_in_english_windows_1252_is_read(name):
    assert as_text(script(name).encode("cp1252")) == script(name)


def test_utf16_without_its_mark_is_refused_and_not_misread(campaign):
    with pytest.raises(KeelbookError, match="Line 2"):
        campaign.apply_script(script("Засада").encode("utf-16-le"))
    assert campaign.log() == []
