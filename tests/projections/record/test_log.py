from tests.support import do


def numbers(log):
    return [entry.entry for entry in log]


def test_every_entry_is_told_in_order(tortuga):
    assert numbers(entry for entry in tortuga.log() if entry.lines) == list(range(1, 44))


def test_a_warbands_log_has_its_own_entries_up_to_the_point(tortuga):
    assert numbers(tortuga.log("Sea Hounds")) == [1, 5, 6, 7, 8, 9, 10, 20, 22]
    assert numbers(tortuga.log("Sea Hounds", at="turn:1")) == [1, 5, 6, 7, 8, 9, 10]


def test_an_officers_log_follows_him_to_the_captaincy(tortuga):
    assert {3, 13, 14, 18, 27} <= set(numbers(tortuga.log(officer="íñigo"))) <= {3, 13, 14, 18, 24, 26, 27}


def test_a_voided_entry_keeps_its_number_and_its_first_version(tortuga):
    tortuga.record(do("correct", entry=43, with_=[], reason="never paid"))
    voided, correction = tortuga.log()[-2:]
    assert (voided.entry, voided.void) == (43, True)
    assert "harbour dues" in " ".join(voided.versions[0].lines)
    assert correction.lines == ("Corrects #43.", "Reason: never paid")
