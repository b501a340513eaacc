"""What a player does in WebKit. Inputs are found by name, so the steps outlive a change of wording."""

from contextlib import contextmanager

from selenium.common.exceptions import JavascriptException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

IN_SIGHT = """
const { left, right, top, bottom } = arguments[0].getBoundingClientRect();
const seen = (y) => arguments[0].contains(document.elementFromPoint((left + right) / 2, y));
return seen(top + 2) && seen(bottom - 2);
"""


class Phone:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.script = browser.execute_script

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def value(self, name):
        return self.one(f'[name="{name}"]').get_property("value")

    def in_sight(self, selector):
        """Whether it is on the screen from top to bottom, with nothing over it."""
        return self.script(IN_SIGHT, self.one(selector))

    def until(self, condition):
        WebDriverWait(self.browser, 30, 0.05, [JavascriptException]).until(lambda _: condition())

    @contextmanager
    def next_page(self):
        """Waits for the page that the block leads to, which must fit the window's width."""
        self.script("window.isOldPage = true")
        yield
        self.until(lambda: self.script("return !window.isOldPage && document.readyState === 'complete'"))
        assert (
            self.script("const page = document.documentElement; return page.scrollWidth - page.clientWidth")
            == 0
        )

    def open(self, path):
        with self.next_page():
            self.browser.get(self.url + path)

    def reload(self):
        with self.next_page():
            self.browser.refresh()

    def reach(self, selector):
        """The driver would scroll it to the edge of the screen, under the tabs."""
        found = self.one(selector)
        if found.tag_name != "summary":
            for fold in found.find_elements(By.XPATH, "ancestor::details[not(@open)]/summary"):
                self.script("arguments[0].click()", fold)
        self.script("arguments[0].scrollIntoView({ block: 'center' })", found)
        return found

    def tap(self, selector):
        self.reach(selector).click()

    def send(self, selector):
        with self.next_page():
            self.tap(selector)

    def choose(self, name, value):
        if not self.one(chip := f'input[name="{name}"][value="{value}"]').is_selected():
            self.tap(f":is(label, .toggle):has(> {chip})")

    def select(self, name, value):
        Select(self.reach(f'select[name="{name}"]')).select_by_value(value)

    def type(self, name, value):
        field = self.reach(f'input[name="{name}"]')
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(Keys.BACKSPACE, str(value))

    def close(self):
        """One browser serves every test, so each leaves it as it found it."""
        self.script("sessionStorage.clear(); localStorage.clear()")
        self.browser.delete_all_cookies()
        self.browser.get("about:blank")
