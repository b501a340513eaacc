"""A plain static host on the loopback, for the tests and the benchmark."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread


class StaticHost:
    def __init__(self, folder: Path, *, careless: bool = True) -> None:
        """A `careless` one knows no type for a module or for WebAssembly."""
        self.asked: list[str] = []
        asked = self.asked

        class Handler(SimpleHTTPRequestHandler):
            def guess_type(self, path: object) -> str:
                unknown = careless and str(path).endswith((".mjs", ".wasm"))
                return "application/octet-stream" if unknown else super().guess_type(path)

            def log_request(self, *_status: object) -> None:
                asked.append(self.path)

            def log_error(self, *_said: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
