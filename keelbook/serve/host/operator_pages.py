"""The operator's pages. The token in their address is also what keeps another site from posting to them."""

import hmac
from collections import Counter
from functools import partial
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from keelbook import Campaign, InvalidInput, KeelbookError, Stale
from keelbook.putting_back import fingerprint
from keelbook.serve.host import files
from keelbook.serve.host.clubs import Club, Clubs
from keelbook.serve.host.keys import OperatorKey
from keelbook.serve.new_links import form_key, new_links, qr
from keelbook.web.addresses import as_in_a_link
from keelbook.web.backups_page import BackupsPage
from keelbook.web.files import take_in_upload
from keelbook.web.keyring import Link, new_token
from keelbook.web.pages.merging import LARGEST_COPY
from ledger.text.language import _


class OperatorPages:
    def __init__(self, clubs: Clubs, key: OperatorKey) -> None:
        self.clubs, self.key = clubs, key
        self._changing = Lock()

    def blueprint(self) -> Blueprint:
        page = Blueprint("operator", __name__, url_prefix="/operator/<token>")
        page.before_request(self._admit)
        page.add_url_rule("", view_func=self.campaigns, methods=["GET", "POST"])
        page.add_url_rule("/c/<name>", view_func=self.campaign, methods=["GET", "POST"])
        page.add_url_rule("/c/<name>/backups", view_func=self.backups, methods=["GET", "POST"])
        return page

    def _admit(self) -> None:
        if not self.key.fits(_token()):
            abort(404)
        request.max_content_length = LARGEST_COPY
        self.clubs.look_again()

    def campaigns(self, token: str) -> ResponseReturnValue:
        refusal = None
        if request.method == "POST":
            try:
                with self._changing:
                    return redirect(self._add(request.form.get("action")), 303)
            except RequestEntityTooLarge:
                message = _(
                    "This page takes at most {size} MB. Put a larger campaign in the server's folder.",
                    size=LARGEST_COPY >> 20,
                )
                return render_template("bare.html", message=message), 413
            except KeelbookError as error:
                refusal = error.plain
        states = sorted(map(files.state_of, self.clubs.look_again()), key=lambda each: each.title.casefold())
        return _page(
            "operator.html",
            refusal,
            states=states,
            copies=Counter(each.checkpoint.campaign for each in states if each.checkpoint),
            taken_off=files.taken_off(self.clubs.folder),
            largest=LARGEST_COPY >> 20,
        )

    def campaign(self, token: str, name: str) -> ResponseReturnValue:
        refusal = saved = edition = None
        with self._changing:
            if not (club := self.clubs.called(name)):
                return redirect(url_for(".campaigns", token=token), 303)
            try:
                if request.form.get("action") == "examine":
                    edition, saved = fingerprint(club.path), files.salvage_in_place(club, None)
                elif request.method == "POST":
                    return redirect(self._change(club, request.form.get("action")), 303)
            except KeelbookError as error:
                refusal = error.plain
        new = new_links(name).take(request.args.get("made", ""))
        address = f"{url_for('welcome', _external=True)}c/{as_in_a_link(name)}/"
        return _page(
            "operator_campaign.html",
            refusal,
            state=files.state_of(club),
            address=address,
            new=f"{address}in/{new.token}" if new and club.keyring and club.keyring.find(new.token) else None,
            referee=_referees_hash(club),
            edition=edition,
            saved=saved,
        )

    def backups(self, token: str, name: str) -> ResponseReturnValue:
        with self._changing:
            if not (club := self.clubs.called(name)):
                return redirect(url_for(".campaigns", token=token), 303)
            address, mend = url_for(".backups", token=token, name=name), partial(files.mend_links, club)
            page = BackupsPage(club.path, address, "bare.html", mend, club.shut, any_season=True)
            return page.answer(back=url_for(".campaign", token=token, name=name))

    def _add(self, action: str | None) -> str:
        """These return the address to go on to."""
        if action == "put back":
            files.put_back(self.clubs, request.form.get("file", ""))
            return url_for(".campaigns", token=_token())
        if action == "create":
            path = self._path_for(name := request.form.get("name", ""))
            if not path.exists():
                Campaign.create(path, name=name).close()
        elif action == "upload":
            if not (sent := request.files.get("file")) or not sent.filename:
                raise InvalidInput(_("Choose a file."))
            path = self._path_for(sha256(sent.read()).hexdigest())
            if not path.exists():
                sent.stream.seek(0)
                take_in_upload(sent, path).close()
        else:
            abort(400)
        self.clubs.look_again()
        club = self.clubs.called(path.stem) or abort(404)
        if not _referees_hash(club):
            new_links(club.name).make(form_key(), lambda: _new_referees_link(club))
        return url_for(".campaign", token=_token(), name=club.name, made=form_key())

    def _path_for(self, content: str) -> Path:
        """Nothing typed is in it, and a form that is sent twice comes to the same file."""
        form = f"{form_key()} {content}".encode(errors="replace")
        return (
            self.clubs.folder / f"{hmac.digest(self.key.secret.encode(), form, 'sha256').hex()[:10]}.keelbook"
        )

    def _change(self, club: Club, action: str | None) -> str:
        def renewed() -> Link:
            if request.form.get("link", "") != _referees_hash(club):
                raise Stale(
                    _("The referee's link has changed since you saw this page, so it was left as it is.")
                )
            return _new_referees_link(club)

        edition = request.form.get("edition", "")
        if action == "referee":
            new_links(club.name).make(form_key(), renewed)
            return url_for(".campaign", token=_token(), name=club.name, made=form_key())
        if action == "take off":
            files.take_off(self.clubs, club)
            return url_for(".campaigns", token=_token())
        if action == "salvage":
            if files.state_of(club).trouble:
                files.salvage_in_place(club, edition)
        else:
            abort(400)
        return url_for(".campaign", token=_token(), name=club.name, replaced=1)


def _token() -> str:
    return str((request.view_args or {})["token"])


def _referees_hash(club: Club) -> str:
    return club.keyring.referee.token if club.keyring else ""


def _new_referees_link(club: Club) -> Link:
    with club.shut():  # The file may have been swapped for another campaign's.
        keyring = club.site().keyring
    new = keyring.renew(keyring.referee)
    keyring.keep_one_referee(keyring.referee)
    return new


def _page(template: str, refusal: str | None, **values: Any) -> tuple[str, int]:
    shown = render_template(template, refusal=refusal, new_key=new_token, qr=qr, **values)
    return shown, 422 if refusal else 200
