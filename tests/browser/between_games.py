"""Steps between games, on a phone in Russian. Warbands and officers are given by id, terms by their ids."""

from playwright.sync_api import expect


def tap(form, name, value):
    form.locator(f'input[name="{name}"][value="{value}"]').check()


def unfold(page, name):
    form = page.locator(f'form[id="{name}"]')
    if not form.is_visible():
        form.locator("xpath=ancestor::details[1]/summary").click()
    return form


def press(form, label):
    with form.page.expect_navigation():
        form.get_by_role("button", name=label, exact=True).click()


def record(form, label="Записать"):
    press(form, label)
    expect(form.page.locator("#receipt")).to_be_visible()


def answer(page, *, die):
    """Answers the first question on the page."""
    form = page.locator(".question form").first
    tap(form, "die.1", die)
    record(form)


def hire(page, warband, name, *, rank="novice", primary="pistols", secondary="speed", joining=3):
    page.goto(f"/w/{warband}/recruit")
    form = unfold(page, "hire")
    form.locator("[name=name]").fill(name)
    tap(form, "rank", rank)
    form.locator("[name=primary]").select_option(primary)
    form.locator("[name=secondary]").select_option(secondary)
    tap(form, "joining", joining)
    record(form, "Нанять")


def buy(page, warband, item, *, officer=None, price=None, die=None):
    """An item with a `price` is typed in; any other is one of the rows. `die` is its rarity or stock die."""
    page.goto(f"/w/{warband}/shop")
    form = unfold(page, "buy")
    if price is None:
        tap(form, "item", item)
    else:
        form.locator("[name=other_item]").fill(item)
        form.locator("[name=price]").fill(str(price))
    if officer:
        tap(form, "officer", officer)
    record(form, "Купить")
    if die:
        answer(page, die=die)


def advance(page, officer, die, *choices, skill=None):
    page.goto(f"/o/{officer}/advance")
    form = page.locator("form#advance")
    for value in (die, *choices):
        with page.expect_navigation():
            form.locator(".step").last.locator(f'[value="{value}"]').click()
    if skill:
        form.locator("[name$=named]").fill(skill)
    record(form)


def ransom(page, warband, rival, prisoner, gold, *, luck=0):
    """Returns what the page said was at stake."""
    page.goto(f"/w/{warband}/prisoners")
    form = unfold(page, f"deal-{rival}")
    tap(form, "free", prisoner)
    form.locator("[name=ransom]").fill(str(gold))
    form.locator("[name=luck]").fill(str(luck))
    press(form, "Показать последствия")
    stakes = form.locator(".stakes").inner_text()
    record(form)
    return stakes
