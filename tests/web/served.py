"""A room on a real server on the loopback, for the tests that drive a browser."""

import threading

from waitress import create_server

from tests.web.phones import Room


class Served(Room):
    """`name` is what the browser calls the loopback."""

    def __init__(self, campaign, folder, name="127.0.0.1"):
        super().__init__(campaign, folder)
        self.app.config["TRUSTED_HOSTS"].append(name)
        self.server = create_server(self.app, host="127.0.0.1", port=0)
        self.url = f"http://{name}:{self.server.effective_port}"
        threading.Thread(target=self.server.run, daemon=True).start()

    def close(self):
        self.server.task_dispatcher.shutdown()
        self.server.trigger.pull_trigger(lambda: self.server.asyncore.close_all(self.server._map))
