"""What the worker calls. It stands where a server would, and where the browser's jar of cookies would."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug.http import parse_options_header
from werkzeug.test import Client

from keelbook import speaking
from keelbook.serve.browser.device import Device
from keelbook.serve.browser.device_pages import ONCE_SAVED
from keelbook.serve.browser.start_pages import create_start_app

_NOT_PASSED_ON = ("Set-Cookie", "Content-Disposition", "Content-Length")


class Answering:
    def __init__(self, folder: str, mount: str, language: str) -> None:
        self.folder, self.mount, self.language = Path(folder), mount, language
        self._client = Client(self._wsgi, use_cookies=False)  # Its own jar fails on a mount that is quoted.
        self._cookies: dict[str, str] = {}
        self._open()

    def _open(self) -> None:
        with speaking(self.language):
            self.device = Device(self.folder, self.mount)
        self._start_app = create_start_app(self.device)

    def is_empty(self) -> bool:
        return not self.device.shelf.held

    def _wsgi(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app = None if environ["PATH_INFO"].startswith("/start/") else self.device.app
        return (app or self._start_app)(environ, start_response)

    def answer(self, method: str, address: str, content_type: str, body: Any = None) -> dict[str, Any]:
        """`address` is the path under the mount, with its query. `body` is bytes or a Uint8Array."""
        reply = self._client.open(
            address,
            base_url=f"http://localhost{self.mount}",
            method=method,
            content_type=content_type,
            data=body.to_bytes() if hasattr(body, "to_bytes") else body,
            headers={
                "Accept-Language": self.language,
                "Cookie": "; ".join(map("=".join, self._cookies.items())),
            },
            environ_base={"REMOTE_ADDR": "127.0.0.1"},
            buffered=True,
        )
        cookies = reply.headers.getlist("Set-Cookie")
        self._cookies |= dict(each.partition(";")[0].split("=", 1) for each in cookies)
        self.language = self._cookies.get("lang", self.language)
        if method == "POST" and reply.status_code < 500:
            self.device.note_changes()
        # These pages live in the shell's frame, and in no other site's.
        policy = reply.headers["Content-Security-Policy"]
        reply.headers["Content-Security-Policy"] = policy.replace(
            "frame-ancestors 'none'", "frame-ancestors 'self'"
        )
        kind, about = parse_options_header(reply.headers.get("Content-Disposition"))
        return {
            "status": reply.status_code,
            "headers": [[name, value] for name, value in reply.headers if name not in _NOT_PASSED_ON],
            "body": reply.data,
            "location": reply.location,
            "cookies": [each for each in cookies if each.startswith("done=")],  # drafts.js reads it.
            "language": self.language,
            "file": about.get("filename") if kind == "attachment" else None,
            "once_saved": reply.headers.get(ONCE_SAVED),
        }

    def close(self) -> None:
        self.device.close()

    def not_stored(self, address: str, is_full: bool) -> dict[str, Any]:
        """The page that says so, once the worker has put the files back as they were stored."""
        self._open()
        self.device.not_stored_at = self.mount + address, is_full
        return self.answer("GET", "/start/not-stored", "")
