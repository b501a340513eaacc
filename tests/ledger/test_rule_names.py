import re
from pathlib import Path

import pytest

from keelbook import Refused, speaking
from ledger.model.vocabulary import Ability
from ledger.text.language import LANGUAGES, _
from ledger.text.rule_names import BY_NAME


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_refusal_cites_an_abilitys_rule_by_the_abilitys_own_name(language):
    sources = (path.read_text("utf-8") for path in (Path(__file__).parents[2] / "commands").rglob("*.py"))
    cited = {rule for source in sources for rule in re.findall(r'forbid\(\s*"([\w-]+)"', source)}
    abilities = {*BY_NAME, *cited.intersection(Ability)}
    assert "seasoned" in cited
    with speaking(language):
        for rule in abilities:
            refusal = Refused("No.", rule)
            said = _("{message} (Rule: {rule}.)", message="No.", rule=Ability(rule).label)
            assert (str(refusal), refusal.rule) == (said, rule)


def test_a_numbered_rule_is_cited_by_its_number_and_the_programs_own_check_not_at_all():
    assert (str(Refused("No.", "R31")), str(Refused("No.", "purse"))) == ("No. (Rule: R31.)", "No.")
