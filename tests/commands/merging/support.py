from keelbook import Campaign
from tests.support import do, figures


def game(name, day, *warbands, out=(), **more):
    return do("battle", name=name, date=f"2026-03-{day:02}", warbands=list(warbands), out=list(out), **more)


def gold(change, warband="Us", **more):
    return do("adjust", warband=warband, gold=change, reason="a wager", **more)


def correct(entry, *commands, **more):
    return do("correct", entry=entry, with_=list(commands), reason="misread", **more)


def sheets(campaign, at=None):
    """Without the entry numbers and ids, in which copies differ."""

    def plain(value):
        if isinstance(value, dict):
            return {
                k: plain(v) for k, v in value.items() if k not in ("entry", "when", "id") and k[-3:] != "_in"
            }
        return [plain(each) for each in value] if isinstance(value, list) else value

    return {warband: plain(figures(campaign.sheet(warband, at))) for warband in campaign.warbands()}


def asked(ours, theirs, **answers):
    return [question.id for question in ours.merge(theirs.path, dry_run=True, **answers).questions]


def merge_both_ways(ours, theirs, **answers):
    """Merging back needs no answer and gives the same sheets. After it there is nothing to add, every view
    opens, and the archive restores."""
    given_out = [ours.checkpoint(), theirs.checkpoint()]
    merged = ours.merge(theirs.path, **answers)
    assert not ours.merge(theirs.path).entries
    theirs.merge(ours.path)
    assert sheets(theirs) == sheets(ours)
    assert all(each.do == "merge" for each in ours.merge(theirs.path).entries)
    for one, other in (ours, theirs), (theirs, ours):
        before = one.checkpoint()
        assert not one.merge(other.path).entries
        assert one.checkpoint() == before
        archive = one.path.with_name(f"{before}.jsonl")
        one.export(archive)
        with Campaign.restore(archive, archive.with_suffix(".keelbook")) as restored:
            assert sheets(restored) == sheets(one)
            assert all(restored.verify(each).ok for each in given_out)
            assert restored.audit().authors and restored.chronicle()
            for entry in restored.log():
                assert entry.lines and restored.card(entry.entry)
                restored.sheet("Us", entry.entry, as_known=True)
    return merged
