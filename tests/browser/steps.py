"""What a player does on a phone. Inputs are found by name, so the steps work in either language."""


class Thumb:
    """Counts its taps. Typing a number is not one, but reaching the field is."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target):
        self.taps += 1
        target.tap()

    def reach(self, target):
        """Opens the folds that it lies in."""
        target.wait_for(state="attached")
        while (closed := target.locator("xpath=ancestor::details[not(@open)]/summary")).count():
            self.tap(closed.first)
        return target

    def choose(self, name, value):
        quoted = str(value).replace('"', '\\"')
        if not (chip := self.page.locator(f'input[name="{name}"][value="{quoted}"]')).is_checked():
            self.tap(self.reach(chip))

    def type(self, name, value):
        self.tap(field := self.reach(self.page.locator(f'input[name="{name}"]')))
        field.fill(str(value))

    def send(self, button):
        with self.page.expect_navigation():
            self.tap(self.page.locator(button))


def draft_warband(page, warband, nation, officers, **figures):
    """`officers` are as `tests.support.man` makes them, the captain first. `figures`: gold, luck, xp."""
    page.goto("/found")
    thumb = Thumb(page)
    thumb.type("warband", warband)
    thumb.choose("nation", nation)
    for name, value in figures.items():
        thumb.type(name, value)
    for row, officer in enumerate(officers, 1):
        if row > 1:
            thumb.send('button[value="add"]')
        thumb.type(f"{row}.name", officer["name"])
        for field in ("rank", "primary", "secondary", "ability", "list"):
            if field == "ability" and field in officer:
                thumb.choose(f"{row}.{field}", officer[field])
            elif field in officer:
                page.select_option(f'select[name="{row}.{field}"]', officer[field])
    return thumb


def found_warband(page, warband, nation, officers, **figures):
    draft_warband(page, warband, nation, officers, **figures).send('button[value="found"]')


def fill_aftermath(page, sides, **slip):
    thumb = Thumb(page)
    thumb.send('nav a[href="/aftermath"]')
    for side in sides:
        thumb.choose("side", side.id)
        page.locator(f'[name="{side.id}.loot"]').wait_for()
    return fill_slip(thumb, sides, **slip)


def fill_slip(
    thumb, sides, *, name=None, terrain=None, winner=None, out=None, loot=None, treasurer=None, xp=None
):
    """`sides` are sheets. The rest go by name: `out={"Reed": {"captor": "Zeeleeuwen", "injury": 4}}`."""
    bands = {side.warband: side.id for side in sides}
    men = {man.name: man.id for side in sides for man in side.officers}
    if name:
        thumb.type("name", name)
    if terrain:
        thumb.choose("terrain", terrain)
    if winner:
        thumb.choose("winner", bands[winner])
    for man, fate in (out or {}).items():
        thumb.choose(f"{men[man]}.part", "out")
        for field, value in fate.items():
            enter = thumb.type if field == "misses" else thumb.choose
            enter(f"{men[man]}.{field}", bands[value] if field == "captor" else value)
    for band, gold in (loot or {}).items():
        thumb.type(f"{bands[band]}.loot", gold)
    for band, faces in (treasurer or {}).items():
        for n, face in enumerate(faces, 1):
            thumb.choose(f"{bands[band]}.treasurer.{n}", face)
    for man, gain in (xp or {}).items():
        thumb.type(f"{men[man]}.xp", gain)
    return thumb


def record_aftermath(page, sides, **slip):
    """Returns the number of taps, from the tab that opens the page to the button that records it."""
    thumb = fill_aftermath(page, sides, **slip)
    thumb.send("#aftermath .dock .primary")
    return thumb.taps
