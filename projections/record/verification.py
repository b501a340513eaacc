"""Whether a history is intact, and how it stands to a checkpoint that somebody kept."""

from attrs import frozen

from ledger.storage.seals import Checkpoint
from ledger.text.language import N_, _, ngettext
from projections.record.changed_figures import FigureCorrection, corrections_since
from projections.record.kept_rows import was_merged
from projections.record.seasons import earlier_seasons, season_in_words, season_of
from projections.replay.history import History

RELATIONS = {
    "same": N_("It is exactly the history that the checkpoint was taken from."),
    "extension": N_(
        "It extends the checkpoint: entries 1 to {entry} are unchanged, and later ones were added."
    ),
    "merged": N_(
        "The checkpoint is that of another copy, whose entries 1 to {entry} were merged into this one."
    ),
    "shortened": N_(
        "It is shorter than the checkpoint, which was taken at entry {entry}. This is an older copy, or "
        "entries were cut off. Look for a newer copy of the file."
    ),
    "fork": N_(
        "It is a fork: this is the same campaign, but its entries 1 to {entry} are not the ones that the "
        "checkpoint was taken from. Try earlier checkpoints to find where they part."
    ),
    "other-campaign": N_("The checkpoint belongs to another campaign."),
}
SOUND = ("same", "extension", "merged")
"""The relations in which the file holds all that the checkpoint covers."""


@frozen
class Verification:
    ok: bool
    entries: int
    checkpoint: str
    relation: str | None
    """To the checkpoint given, if any: one of RELATIONS."""
    message: str
    corrections: tuple[FigureCorrection, ...] = ()
    """For an extension, those since the checkpoint that changed figures."""
    season: str | None = None
    """For the checkpoint of an earlier season: what is known of it here, in words."""


def verify(history: History, against: str | None, replay: bool = True) -> Verification:
    """The seals were checked when `history` was opened. `replay` also replays every stream on its own."""
    theirs = Checkpoint.read(against) if against is not None else None
    head = history.head.entry
    for stream in history.ledger.streams() if replay else ():
        history.ledger.replay(stream, known_at=head)
    said = [ngettext("Every seal holds: {n} entry.", "Every seal holds: {n} entries.", head)]
    if theirs is None:
        return Verification(True, head, str(history.checkpoint()), None, said[0])
    relation = relation_to(history, theirs)
    said.append(_(RELATIONS[relation], entry=theirs.entry))
    found = season_of(earlier_seasons(history.now()), theirs) if relation == "other-campaign" else None
    if season := season_in_words(*found) if found else None:
        said.append(season)
    if relation in ("fork", "shortened"):
        said.append(_("If you have the other copy, 'keelbook merge OTHER' brings its entries into this one."))
    if len(Checkpoint.all_in(against or "")) > 1:
        said.append(_("The text holds several checkpoints, and only the first was checked."))
    corrections = corrections_since(history, theirs.entry) if relation == "extension" else ()
    if relation == "extension":
        said.append(corrections_in_words(len(corrections)))
    return Verification(
        relation in SOUND, head, str(history.checkpoint()), relation, " ".join(said), corrections, season
    )


def corrections_in_words(count: int) -> str:
    if not count:
        return _("No correction since then has changed a figure.")
    return ngettext(
        "{n} correction since then changed figures.", "{n} corrections since then changed figures.", count
    )


def relation_to(history: History, theirs: Checkpoint) -> str:
    ours = history.checkpoint()
    if theirs.campaign != ours.campaign:
        return "other-campaign"
    if theirs.entry <= ours.entry and theirs == history.checkpoint(theirs.entry):
        return "same" if theirs == ours else "extension"
    if was_merged(history, theirs):
        return "merged"
    return "shortened" if theirs.entry > ours.entry else "fork"
