"""The referee's tray: players' late games and the letters that he pastes. He records or declines each."""

from collections.abc import Sequence

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from commands.inputs.text_file import as_text
from commands.letters.text import LONGEST_TEXT, not_a_letter, too_long
from keelbook import InvalidInput, KeelbookError, Letter, NameInUse, SameGame, Stale
from keelbook.web.context import author, club, is_referee, site
from keelbook.web.forms import filled, form_inputs, posted, refuse, screen, submit, text
from keelbook.web.forms.commands import digest
from keelbook.web.forms.reviewing import review, save_reviewed
from keelbook.web.forms.uploads import Upload, upload
from keelbook.web.sizes import check_room_to_record
from ledger.storage.club_file import is_club_file
from ledger.text.language import _

page = Blueprint("waiting", __name__)


@page.route("/waiting", methods=["GET", "POST"])
def tray() -> ResponseReturnValue:
    """It answers a decision with the same page, since the chat's other letters are kept nowhere else."""
    if posted() and not is_referee():
        abort(403)
    file, letters = None, list[Letter]()
    try:
        if posted():
            file, chat = chat_sent()
            with site().writing:
                now = club().checkpoint()
                letters = club().letters(chat, decide=_answers() if text("asked_at") == now else {})
                if _decided(letters, now):
                    letters = club().letters(chat)
    except KeelbookError as error:
        refuse(error, at=None if letters else "chat")
    now = club().checkpoint()
    return screen("tray.html", file=file, letters=letters, games=club().waiting(), now=now, shown=_shown)


def _file_of_letters() -> Upload:
    """A file that is refused here is not kept in the form, where it would block what is pasted next."""
    if is_club_file((file := upload()).content):
        raise not_a_letter()
    if len(file.content) > LONGEST_TEXT:
        raise too_long()
    return file


def chat_sent() -> tuple[Upload | None, str]:
    """The form's file of letters, and its text together with what was pasted."""
    file = _file_of_letters() if request.files.get("file") or text("kept") else None
    return file, "\n".join(filter(None, [form_inputs().get("chat"), as_text(file.content) if file else None]))


def _answers() -> dict[str, dict[str, str]]:
    given: dict[str, dict[str, str]] = {}
    for name, choice in form_inputs().items():
        if name.startswith("decide.") and choice:
            letter, _dot, question = name.removeprefix("decide.").partition(".")
            given.setdefault(letter, {})[question] = choice
    return given


def _shown(letter: Letter, now: str) -> str:
    return digest(
        letter.id, now, [(each.id, each.answer) for each in letter.merge.decided] if letter.merge else []
    )


def _decided(letters: Sequence[Letter], now: str) -> bool:
    """Whether a letter's button was pressed. It is carried out, or refused."""
    action, _dot, which = (text("action") or "").partition(".")
    letter = next((each for each in letters if each.id == which), None)
    if action not in ("take", "decline") or not (letter and letter.merge and letter.merge.entries):
        return False
    check_room_to_record()
    if action == "decline":
        if not (reason := text(f"reason.{which}")):
            refuse(InvalidInput(_("Say why. The player is told.")), at=f"reason.{which}")
            return False
        club().decline_letters(letter.text, reason, by=author(), by_link=True)
        return True
    if text(f"shown.{which}") != _shown(letter, now) or letter.merge.questions:
        raise Stale(_("Nothing is recorded yet: the form changed after its preview. Here is the new one."))
    answers = {each.id: str(each.answer) for each in letter.merge.decided}
    club().take_letters(letter.text, decide=answers, by=author(), by_link=True, expect=now)
    return True


@page.route("/waiting/<int:n>", methods=["GET", "POST"])
def waiting(n: int) -> ResponseReturnValue:
    if not (asked := next((each for each in club().waiting() if each.entry == n), None)):
        return redirect(url_for("entry.card_page", n=n), 303)
    front = url_for("front.campaign")
    decline = filled(do="decline", entry=n, reason=text("reason"))
    if posted("decline") and (done := submit([decline], then=front)):
        return done
    twins = club().rehearse(asked.commands).doubts_of(SameGame)
    commands, same = asked.commands, bool(twins) and "rematch" not in request.args
    if same:
        try:
            commands = club().as_same_game(asked)
        except KeelbookError:  # It cannot have been that game.
            same = False
    seen = review(commands, for_anybody=True)
    for taken in seen.doubts_of(NameInUse):  # The form's "Battle 3" may have gone to another table since.
        seen = review(taken.answered(commands), for_anybody=True)
    if posted("take") and (done := save_reviewed(seen, then=front)):
        return done
    return screen("waiting.html", asked=asked, seen=seen, twins=twins, same=same)
