"""A seeded walk through whatever forms the pages offer, with mistakes, Back and reloads."""

import re
from random import Random

from ledger.streams import is_id
from tests.web.phones import Page

NOT_FOLLOWED = re.compile(r"/in/|/lang|/links|/backups|/download|/print|/static|\.\w{2,8}(\?|$)")
MISTAKES = ("", "", "x", "-3", "99999999999", "<b>'\"", " ")
ENTRY_NUMBERS = ("entry", "dispute")
NOT_FIGURES = ("do", "by", "key", "later")
"""`later` only keeps the program from rolling a die that nobody asked it to roll."""


class Unseen(AssertionError):
    """A value was recorded that the page did not show."""


class Walk:
    def __init__(self, room, phones, starts, seed):
        self.room, self.phones, self.starts, self.random = room, phones, starts, Random(seed)
        self.visited, self.trail, self.recorded = [], [], 0

    def take(self, steps):
        for _step in range(steps):
            page = self.arrive()
            for _press in range(4):
                if not (forms := live_forms(page)):
                    break
                refilled = [form for form in forms if form.has_attr("data-refilled")]
                page = self.send(page, self.random.choice(refilled or forms))
                if page.response.request.method != "POST":
                    break

    def arrive(self):
        """By Back to an older page, by a reload or a link of it, or afresh."""
        way = self.random.random()
        if not self.visited or way < 0.5:
            return self.open(self.random.choice(self.phones), self.random.choice(self.starts))
        older = self.random.choice(self.visited[-6:])
        links = [each["href"] for each in older.html.select("main a[href^='/']")]
        links = [each for each in links if not NOT_FOLLOWED.search(each)]
        if way < 0.7:
            self.trail.append("Back")
            return older
        path = self.random.choice(links) if links and way < 0.9 else older.response.request.full_path
        return self.open(older.phone, path)

    def open(self, phone, path):
        self.trail.append(f"GET {path}")
        return self.look_at(phone.open(path))

    def look_at(self, page):
        assert page.status < 500, self.trail
        self.visited.append(page)
        return page

    def send(self, page, form):
        changes = self.fill_in(form)
        buttons = live_buttons(form)
        button = self.random.choice([each for each in buttons if "primary" in each["class"]] * 3 + buttons)
        if button.get("name"):
            changes[button["name"]] = button.get("value", "")
        self.trail.append(f"POST {page.response.request.full_path} {form['id']} {changes}")
        answer = self.press(page, form, changes)
        return self.press(page, form, changes) if self.random.random() < 0.1 else answer  # A reload.

    def press(self, page, form, changes):
        before = len(self.room.campaign.log())
        answer = self.look_at(page.send(form["id"], changes))
        for entry in self.room.campaign.log(after=before):
            self.recorded += 1
            check_shown(entry.commands, page, form, changes, self.trail)
        return answer

    def fill_in(self, form):
        inputs = [
            each
            for each in form.select("input[name], select[name], textarea[name]")
            if each.get("type") not in ("hidden", "file")
        ]
        needed = [each for each in inputs if each.has_attr("aria-invalid") or each.has_attr("required")]
        needed = [each for each in needed if each.has_attr("aria-invalid") or not each.get("value")]
        needed += [each for each in inputs if each["name"].startswith("extra.") and not each.get("value")]
        most = self.random.choice((0, 0, 1) if form.has_attr("data-refilled") else (1, 2, 4))
        changed = needed + self.random.sample(inputs, min(most, len(inputs)))
        return {each["name"]: self.value_for(each) for each in changed}

    def value_for(self, control):
        if control.name == "select":
            return self.random.choice([each.get("value", "") for each in control("option")] or [""])
        if control.get("type") in ("radio", "checkbox"):
            unticks = control["type"] == "checkbox" and control.has_attr("checked")
            return [] if unticks else control.get("value", "on")
        if self.random.random() < 0.15:
            return self.random.choice(MISTAKES)
        if control.get("inputmode") == "numeric" or control.get("type") == "number":
            return str(self.random.randint(1, 40))
        if control.get("type") == "date":
            return "2020-01-01"
        if control["name"] == "warband" and control.get("list"):
            return self.random.choice(self.room.campaign.warbands())
        return f"Word{self.random.randint(100, 999)}"


def live_buttons(form):
    return [each for each in form.select("button[class]") if each.get("type") != "button"]


def live_forms(page: Page):
    return [form for form in page.html.select("main form[method=post][id]") if live_buttons(form)]


def check_shown(commands, page, form, changes, trail=()):
    """Each value must be in an input that is not hidden, or be named by the page's text or address."""
    sent = page.fields(form["id"])
    for name, value in changes.items():
        sent.setlist(name, value if isinstance(value, list) else [value])
    controls = form.select("input[name], select[name], textarea[name], button[name]")
    open_names = {each["name"] for each in controls if each.get("type") != "hidden"}
    typed = [value for name in open_names for value in sent.getlist(name)]
    # A number must be the form's own: some figure elsewhere on the page is no excuse.
    own_text = [form.get_text(" "), page.html.h1.get_text(" "), page.response.request.full_path]
    numbers = set(re.findall(r"\d+", " ".join(typed + own_text)))
    words = " ".join(" ".join([*typed, *own_text, page.text, *open_names]).casefold().split())
    for key, value in values_of(list(commands)):
        if key == "remember" and not any(key in name and sent.get(name) for name in open_names):
            raise Unseen(f"{key} was not ticked for {commands}, after {list(trail)[-4:]}")
        if isinstance(value, bool) or key in NOT_FIGURES or (isinstance(value, str) and is_id(value)):
            continue
        if key in ENTRY_NUMBERS and re.search(rf"#{value}\b", page.text):
            continue
        if key == "question" and value in form["id"]:
            continue
        if isinstance(value, int):
            shown = str(abs(value)) in numbers
        else:
            shown = all(part in words for part in re.findall(r"\w+", value.casefold()))
        if not shown:
            raise Unseen(f"{key}={value!r} in {commands}, after {list(trail)[-4:]}")


def values_of(value, key=None):
    if isinstance(value, dict):
        for name, part in value.items():
            yield from values_of(part, name)
    elif isinstance(value, list | tuple):
        for part in value:
            yield from values_of(part, key)
    elif value is not None:
        yield key, value
