"""What a request must pass before it reaches a page, and how errors are shown."""

import mimetypes
from collections.abc import Callable, Collection

from flask import (
    Flask,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from keelbook import Damaged, InvalidInput, KeelbookError, NotAllowed, StorageError
from keelbook.web.context import checkpoint, checkpoint_taken, hosted, is_referee, link, request_state, site
from keelbook.web.files import unreadable, without_server_paths
from ledger.storage.seals import Checkpoint
from ledger.text.language import N_, _

LOOPBACK_NAMES = ("localhost", "127.0.0.1")
MOST_MEGABYTES = 12
"""Above the limit of any file, so that a file that is somewhat too large gets its own message."""
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_FIELDS = 5_000
TURNED_AWAY = "keelbook.turned_away"
"""Where a server puts an HTTPException in a request's environ, for the pages to show its description."""
ASSETS = ("/static/", "/paper.css")
WITHOUT_THE_FILE = (
    "coming_in.come_in",
    "basics.speak",
    "safekeeping.salvage",
    "safekeeping.backups",
    "verifying.verify",
)
"""The pages that a referee needs for a damaged file, and one that has its own words. None of them records."""
ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
HEADERS = {
    # Charts and printed pages carry their own styles.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
TROUBLES = {
    403: N_("Only the referee may do that."),
    404: N_("There is no such page."),
    405: N_("This page cannot be used in that way."),
    500: N_("Keelbook ran into a fault of its own. Look at the log before you send anything again."),
}


def _in_words(error: HTTPException) -> str:
    if isinstance(error, CSRFError):
        return _("This form is not from this browser's visit. Reload the page and send it again.")
    if error is request.environ.get(TURNED_AWAY):
        return _(error.description or "")
    if error.code == 413:
        return _(
            "That is too much to send: at most {size} MB and {count} fields.",
            size=MOST_MEGABYTES,
            count=MOST_FIELDS,
        )
    return _(TROUBLES.get(error.code or 0, N_("The request could not be understood.")))


def plain_text(message: str) -> Response:
    return Response(message, mimetype="text/plain")


def protect(app: Flask, hosts: Collection[str], show: Callable[[str], Response | str]) -> None:
    """The guards that need no campaign. `show` makes a page of a message."""
    app.config.update(
        TRUSTED_HOSTS=[*LOOPBACK_NAMES, *hosts],
        MAX_CONTENT_LENGTH=MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_BYTES,
        MAX_FORM_PARTS=MOST_FIELDS,
    )
    # Windows's registry often calls scripts plain text, and under nosniff a browser would not run them.
    for extension, kind in ASSET_TYPES.items():
        mimetypes.add_type(kind, extension)

    @app.before_request
    def known_host_and_not_turned_away() -> None:
        # Flask would raise this only after the other hooks, and one of those may answer by itself.
        if isinstance(request.routing_exception, SecurityError):
            raise request.routing_exception
        if refusal := request.environ.get(TURNED_AWAY):
            raise refusal

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        if not request.path.startswith(ASSETS):
            # Back can show the answer to a form only from the browser's own copy.
            response.headers["Cache-Control"] = (
                "private, no-cache" if request.method == "POST" else "no-store"
            )
        return response

    @app.errorhandler(SecurityError)
    def unknown_host(_error: SecurityError) -> tuple[Response, int]:
        return plain_text(_("Keelbook does not answer to this name. Use the address that it printed.")), 400

    @app.errorhandler(HTTPException)
    def plain_page(error: HTTPException) -> Response:
        headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
        return make_response(show(_in_words(error)), error.code or 500, headers)

    @app.errorhandler(KeelbookError)
    def plain_message(error: KeelbookError) -> Response:
        status = 403 if isinstance(error, NotAllowed) else 404 if isinstance(error, InvalidInput) else 503
        return make_response(show(without_server_paths(error).plain), status)


def install(app: Flask, hosts: Collection[str]) -> None:
    def trouble(message: str) -> str:
        unopened = request_state().opening and not checkpoint_taken() and is_referee() and not hosted()
        return render_template("trouble.html", message=message, unopened=unopened)

    protect(app, hosts, trouble)

    @app.errorhandler(Damaged)
    def offer_salvage(error: Damaged) -> tuple[str, int]:
        template = "damaged.html" if is_referee() and not hosted() else "trouble.html"
        return render_template(template, message=without_server_paths(error).message), 503

    @app.before_request
    def sound_file_and_known_writer() -> None:
        if request.path.startswith(ASSETS):
            return
        if request.endpoint not in WITHOUT_THE_FILE:
            request_state().opening = True
            checkpoint()
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return
        if "link" in session and not site().keyring.find(session["link"]):
            raise NotAllowed(
                _("Your link was revoked, so nothing was recorded. Ask the referee for a new one.")
            )
        if not link():
            raise NotAllowed(_("Visitors can only read. To record, open the link that the referee gave you."))
        # A player's link names its warband by an id, which in another campaign is somebody else's.
        if not is_referee() and Checkpoint.read(checkpoint()).campaign != site().served:
            raise StorageError(_("The file now holds another campaign. Ask the referee to restart Keelbook."))
        # MAX_FORM_PARTS counts only the fields of an upload.
        if sum(map(len, request.form.listvalues())) > MOST_FIELDS:
            abort(413)

    app.before_request(_same_campaign_on_a_host)


def _same_campaign_on_a_host() -> ResponseReturnValue | None:
    """An address outlasts its file: the next season takes its place, and the operator may swap it."""
    if not hosted() or request.path.startswith(ASSETS):
        return None
    if Checkpoint.read(checkpoint()).campaign != site().served:
        raise unreadable()
    if all(each.campaign == site().served for each in Checkpoint.all_in(request.form.get("seen", "")[:200])):
        return None
    if request.endpoint == "seasons.next_season":  # A second tap.
        return redirect(url_for("front.campaign"), 303)
    raise NotAllowed(
        _("This form was opened in the last season, so nothing was recorded. Open its page again.")
    )
