"""The browser edition in WebKit, with the site's server stopped after the first visit."""

from contextlib import closing, contextmanager

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.site.conftest import built, host, site  # noqa: F401
from tests.support import found, man
from tests.webkit.phone import Phone


class FramedPhone(Phone):
    """The driver loses a frame whenever that loads a page, so each page is awaited from the shell."""

    def wait_for(self, selector):
        WebDriverWait(self.browser, 120, 0.1).until(lambda _: self.all(f"{selector}, [data-state=failed]"))
        assert self.one("#why").get_property("textContent") == ""

    def step_in(self):
        self.wait_for("[data-state=running]")
        self.browser.switch_to.frame(self.one("iframe"))

    def visit(self):
        self.browser.switch_to.default_content()
        self.browser.get(self.url)
        self.wait_for("[data-ready]")

    @contextmanager
    def next_page(self):
        self.script("window.isOldPage = true")
        yield
        self.browser.switch_to.default_content()
        self.until(
            lambda: self.script("return !frames[0].isOldPage && frames[0].document.readyState === 'complete'")
        )
        self.step_in()

    def open(self, path):
        with self.next_page():
            self.script("location = top.location.pathname + 'app' + arguments[0]", path)


@pytest.fixture
def phone(webkit, host):  # noqa: F811
    with closing(FramedPhone(webkit, host.site)) as opened:
        opened.visit()
        host.close()
        yield opened
        webkit.switch_to.default_content()


def test_a_player_shops_with_no_network_and_his_letter_reaches_the_laptop(phone, campaign, tmp_path):
    campaign.apply([found("Gulls", "english", man("Marsh"), gold=300)])
    (gulls,) = campaign.sheets()
    campaign.export(club_file := tmp_path / "club.txt", "txt")
    phone.one("[type=file]").send_keys(str(club_file))
    phone.step_in()
    phone.send(f'#seat button[value="{gulls.id}"]')
    phone.open(f"/w/{gulls.id}/shop")
    phone.type("other_item", "Фонарь")
    phone.type("price", 7)
    phone.send("#buy button.primary")
    assert "Фонарь" in phone.one("#receipt").text

    phone.visit()
    phone.step_in()
    phone.open("/letter")
    (chat := tmp_path / "chat.txt").write_text(phone.one("textarea").get_property("value"), "utf-8")
    campaign.merge(chat)
    assert campaign.sheet("Gulls").gold == gulls.gold - 7


def test_a_referee_opens_a_second_file_from_inside_the_pages(phone, tortuga, tmp_path):
    tortuga.export(club_file := tmp_path / "club.txt", "txt")
    phone.tap('form[action$="demo"] button')
    phone.step_in()
    phone.open("/start/")
    with phone.next_page():
        phone.one("[type=file]").send_keys(str(club_file))
    assert tortuga.name() in phone.one("main").text
