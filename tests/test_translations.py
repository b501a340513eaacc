from collections import Counter
from string import Formatter

import pytest

from keelbook import speaking
from ledger.model.vocabulary import Ability, Rank, SkillList
from tests.support import do
from tools import translations


def placeholders(texts):
    texts = [texts] if isinstance(texts, str) else texts
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_has_its_russian_and_none_is_left_over():
    assert translations.untranslated() == {}
    assert translations.unused() == []


def test_a_message_stands_in_one_catalogue_only():
    ids = Counter(message.id for each in translations.catalogues().values() for message in each if message.id)
    assert [message for message, count in ids.items() if count > 1] == []


def test_russian_messages_keep_their_placeholders_and_have_three_plural_forms():
    for message in translations.merged():
        if message.id:
            assert placeholders(message.string) == placeholders(message.id), message.id
            assert not message.pluralizable or len(message.string) == 3, message.id


@pytest.mark.parametrize(("gain", "words"), [(1, "1 очко"), (3, "3 очка"), (11, "11 очков"), (21, "21 очко")])
def test_russian_plurals_agree_with_the_number(tortuga, gain, words):
    with speaking("ru"):
        assert tortuga.record(do("xp", officer="Pike", gain=gain)).lines == (f"Pike получает {words} опыта.",)


def test_terms_are_read_by_the_supplements_russian_names_in_any_language():
    assert Ability.read("судовой ВРАЧ") is Ability.SURGEON
    assert Ability.read("Командир мушкетёров") is Ability.MUSKETEER_COMMANDER
    assert (Rank.read("Умелый"), SkillList.read("Ближний бой")) == (Rank.SKILLED, SkillList.MELEE)
