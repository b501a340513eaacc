import pytest

from tests.commands.scenes import fight
from tests.keelbook.running import printed, run
from tests.support import found, man

AGAIN = "battle --name Cove --warbands Us --warbands Them"


@pytest.fixture
def fought(campaign):
    campaign.apply([found("Us", "dutch", man("Cap")), found("Them", "spanish", man("Foe")), fight()])
    return campaign


@pytest.mark.parametrize(("answer", "code", "battles"), [("y", 0, 2), ("n", 1, 1)])
def test_a_terminal_asks_before_it_records_a_likely_twin(fought, answer, code, battles):
    result = run(AGAIN, fought.path, typed=[answer])
    assert "Is this another game?" in result.output
    assert (result.exit_code, len(fought.battles())) == (code, battles)


def test_a_script_is_told_of_the_command_that_adds_a_half(fought):
    assert "with the command side" in " ".join(printed(AGAIN, fought.path).split())


@pytest.mark.parametrize(
    ("answers", "names"), [("yy", ["Reef", "Reef (2)"]), ("yn", ["Reef"]), ("n", ["Reef"])]
)
def test_a_terminal_offers_a_numbered_name_and_still_asks_about_a_twin(fought, answers, names):
    result = run(AGAIN.replace("Cove", "Reef"), fought.path, typed=list(answers))
    assert "Call it “Reef (2)”?" in result.output
    assert [battle.name for battle in fought.battles()] == names
