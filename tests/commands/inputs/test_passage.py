"""Every passage here is made up."""

import pytest

from commands.inputs.passage import read_passage
from keelbook import InvalidInput

LONG = "Кок раздаёт похлёбку всем, кто стоит у котла, начиная с"


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("Кок\r\nОн варит.\r\nОн солит.\r\n", "Кок\n\nОн варит.\n\nОн солит."),
        ("Он варит\nпохлёбку.\n\n\n\nи солит.", "Он варит похлёбку.\n\nи солит."),
        (f"{LONG}\nБоцмана и\nюнги.", f"{LONG} Боцмана и юнги."),
        (f"{LONG}\n{LONG} {LONG}.", f"{LONG}\n\n{LONG} {LONG}."),
        (f"{LONG}\n5+ мисок.", f"{LONG} 5+ мисок."),
        ("по-\nхлёбка, по\xad\nхлёбка, по\x02хлёбка, по\ufffeхлёбка", ", ".join(["похлёбка"] * 4)),
        ("кто-\nнибудь, шеф-повар и шеф-\nповару", "кто-нибудь, шеф-повар и шеф-повару"),
        (f"{LONG} 1-\n2 мисок", f"{LONG} 1-2 мисок"),
        ("Меню\nо\tКаша\nо\tСуп\n\uf0b7\tЧай", "Меню\n\nо Каша\n\nо Суп\n\n• Чай"),
        (f"{LONG}\n1. Каша", f"{LONG}\n\n1. Каша"),
        ("\ufeffThe\xa0cook \ufb01nds\u200b a\x0bpot\x0cof soup.", "The cook finds a pot of soup."),
    ],
)
def test_paragraphs_stay_and_the_pages_breaks_go(pasted, kept):
    assert read_passage(pasted) == kept
    assert read_passage(kept) == kept


@pytest.mark.parametrize(
    ("pasted", "said"),
    [(" \n\u200b", "empty"), ("я" * 3_001, "3000"), ("я\n" * 10**6, "3000"), ("a\0", "U+0000")],
    ids=["empty", "long", "huge", "binary"],
)
def test_what_is_no_passage_is_refused(pasted, said):
    with pytest.raises(InvalidInput) as refused:
        read_passage(pasted)
    assert said in str(refused.value)


def test_spacing_does_not_count_towards_the_limit():
    assert len(read_passage("я" * 3_000 + " \r\n" * 500)) == 3_000
