def changed(difference):
    return {(change.officer, change.field): (change.before, change.after) for change in difference.changes}


def test_a_diff_gives_what_changed_and_through_which_entries(tortuga):
    difference = tortuga.diff("Чёрная лилия", "before:Tortuga", "battle:Tortuga")
    expected = {(None, "gold"): (165, 195), (None, "luck"): (3, 7), ("Марк", "name"): (None, "Марк")}
    assert (changed(difference), difference.entries) == (expected, (5, 6, 9, 11, 12))


def test_a_diff_can_run_backwards(tortuga):
    difference = tortuga.diff("Los Fieles", 27, 25)
    assert changed(difference) == {(None, "captain"): ("Íñigo", "Ruiz"), ("Ruiz", "status"): ("dead", "fit")}
    assert difference.entries == (26, 27)


def test_other_warbands_entries_make_no_difference(tortuga):
    difference = tortuga.diff("Sea Hounds", 10, 18)
    assert difference.changes == difference.entries == ()
