"""Live read models do only the work that a new entry makes necessary."""

from projections.replay.live import Fold, folded, kept

LUCK = {"do": "luck", "warband": "Sea Hounds", "gain": 1, "reason": "a fair wind"}


class Taken(Fold):
    def __init__(self):
        self.numbers = []

    def take(self, moment, number, events):
        self.numbers.append(number)


def today(campaign):
    with campaign._connection.history() as history:
        history.load_story()
        return history.now()


def test_a_fold_takes_in_only_new_entries_until_history_is_restated(tortuga):
    fold = folded(today(tortuga), Taken)
    fold.numbers.clear()
    entry = tortuga.record(LUCK).entry
    assert folded(today(tortuga), Taken).numbers == [entry]
    tortuga.record({"do": "undo", "entry": entry})
    assert sorted(folded(today(tortuga), Taken).numbers) == list(range(entry + 2))


def test_a_view_is_made_again_only_when_what_it_read_has_changed(tortuga):
    ours, theirs = (tortuga.sheet(name).id for name in ("Sea Hounds", tortuga.warbands()[1]))
    made = []

    def view():
        def read(moment):
            made.append((moment.warband(theirs).luck, moment.name(ours)))
            return made[-1]

        return kept(today(tortuga), "view", read)

    luck, _name = view()
    tortuga.record(LUCK)
    assert (view(), len(made)) == ((luck, "Sea Hounds"), 1)
    tortuga.record(LUCK | {"warband": theirs})
    assert view() == (luck + 1, "Sea Hounds")
    tortuga.record({"do": "rename", "warband": ours, "name": "Sea Wolves"})
    assert view() == (luck + 1, "Sea Wolves")
