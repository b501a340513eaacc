"""What `drafts.js` and `sending.js` need to know from the server."""

import hmac
from typing import Any

from flask import Blueprint, Response, request
from flask_wtf.csrf import generate_csrf

from keelbook.web.addresses import cookie_path
from keelbook.web.context import link, site
from keelbook.web.forms import form_inputs
from keelbook.web.forms.repeats import ONCE, recorded_by

page = Blueprint("drafts", __name__)


@page.app_template_global()
def draft_owner() -> str:
    """Stands for this season and this link in a browser's storage, and gives away neither secret."""
    token = held.token if (held := link()) else ""
    return hmac.digest(
        site().keyring.secret.encode(), f"drafts {site().served} {token}".encode(), "sha256"
    ).hex()[:16]


@page.get("/sent")
def sent() -> dict[str, Any]:
    """What the form with the key `once` has recorded, and the token that it would be sent with now."""
    entries = recorded_by(request.args.get("once", ""))
    return {
        "owner": draft_owner(),
        "csrf_token": generate_csrf(),
        "recorded": [f"#{entry.entry} {' '.join(entry.lines)}" for entry in entries],
    }


@page.after_app_request
def name_the_form_that_is_done(response: Response) -> Response:
    """The next page forgets its draft. The cookie arrives only if the reply does."""
    done = request.method == "POST" and response.status_code == 303
    if done and ONCE.fullmatch(once := form_inputs().get("once", "")):
        response.set_cookie(
            "done", once, max_age=3600, path=cookie_path(), samesite="Lax", secure=request.is_secure
        )
    return response
