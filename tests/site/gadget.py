"""Somebody's phone or laptop, with the browser edition in it."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.browser.steps import Thumb

PATIENCE = 90_000


class Gadget:
    def __init__(self, chromium, options, folder, url):
        self.chromium, self.options, self.folder, self.url = chromium, options, folder, url
        self.faults, self.context, self.page = [], None, None
        folder.mkdir()

    def new_tab(self):
        if not self.context:
            options = {
                "viewport": {"width": 390, "height": 760},
                "locale": "en-GB",
                "has_touch": True,
            } | self.options
            self.context = self.chromium.launch_persistent_context(self.folder / "profile", **options)
            self.context.set_default_timeout(PATIENCE)
            self.context.grant_permissions(["clipboard-read", "clipboard-write"])
            self.context.on("weberror", lambda fault: self.faults.append(fault.error))
            self.context.on("request", self._note_a_stranger)
        self.page = self.context.new_page()
        return self.page

    def _note_a_stranger(self, request):
        if request.url.startswith("http") and urlsplit(request.url).netloc != urlsplit(self.url).netloc:
            self.faults.append(request.url)

    def visit(self):
        """In a new tab, until Python is ready."""
        self.new_tab().goto(self.url)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("body:is([data-ready], [data-state=failed])", state="attached")
        assert self.page.text_content("#why") == ""
        if not self.page.is_visible("#welcome") or self.page.locator("iframe").count():
            self.running()
        return self

    def running(self):
        self.page.wait_for_selector("body:is([data-state=running], [data-state=failed])", state="attached")
        assert self.page.text_content("#why") == ""

    def quit(self):
        if self.context:
            self.context.close()
        self.context = None

    @property
    def frame(self):
        return self.page.main_frame.child_frames[0]

    @property
    def thumb(self):
        return Thumb(self.frame)

    def text(self, selector="main"):
        return " ".join(self.frame.inner_text(selector).split())

    def go(self, address):
        self.frame.goto(self.frame.url.partition("/app/")[0] + "/app" + address)

    def tap(self, selector):
        """On something that leads to another page."""
        with self.frame.expect_navigation():
            self.thumb.reach(self.frame.locator(selector).first).tap()

    def open_file(self, path):
        if self.page.is_visible("#welcome"):
            self.page.set_input_files("input[type=file]", path)
            self.running()
        else:
            self.go("/start/")
            with self.frame.expect_navigation():
                self.frame.set_input_files("input[type=file]", path)

    def sit(self, seat, name=""):
        """`seat` is a warband's id, "newcomer" or "referee"."""
        self.frame.fill("#seat [name=name]", name)
        self.tap(f'#seat button[value="{seat}"]')

    @contextmanager
    def saving(self):
        """The block taps what offers a file. The list then has that file."""
        saved = []
        yield saved
        with self.page.expect_download() as download:
            self.page.tap("#file #save")
        download.value.save_as(path := self.folder / download.value.suggested_filename)
        saved.append(path)

    def send_the_campaign(self):
        self.go("/downloads")
        with self.saving() as saved:
            self.frame.tap("#club-file a")
        return saved[0]

    def copy_the_letter(self):
        self.go("/letter")
        self.tap("#copy")
        return self.page.evaluate("navigator.clipboard.readText()")

    def fetch(self, address):
        return self.page.evaluate("async (address) => (await fetch(`app${address}`)).text()", address)

    def buy(self, warband, item, price, *, recorded=True):
        self.go(f"/w/{warband}/shop")
        self.thumb.type("other_item", item)
        self.thumb.type("price", price)
        self.tap("#buy button.primary")
        assert self.frame.locator("#receipt").count() == recorded, self.text()
