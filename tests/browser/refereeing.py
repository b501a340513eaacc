"""Steps of an evening, on a phone that reads Russian."""

from playwright.sync_api import expect


def press(page, name):
    """Waits for the next page, script and all."""
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).tap()


def recorded(page):
    expect(page.locator(".notice.good")).to_be_visible()


def preview_correction(page, entry, field, value, reason):
    """`field` is a key of the entry's command, such as "gold". Returns the preview."""
    page.goto(f"/entry/{entry}")
    page.get_by_role("link", name="Исправить", exact=True).tap()
    page.locator(f'[name="with.0.{field}.0"]').fill(str(value))
    page.get_by_label("Причина исправления").fill(reason)
    press(page, "Предпросмотр")
    expect(page.locator("[name=previewed]")).to_be_attached()
    return page.locator("#preview")


def save_correction(page):
    press(page, "Сохранить исправление")
    recorded(page)


def raise_dispute(page, entry, claim):
    page.goto(f"/entry/{entry}")
    page.locator("[name=claim]").fill(claim)
    page.locator("#dispute button").tap()
    recorded(page)


def open_what_if(page, entry, ruling, reading):
    page.goto(f"/entry/{entry}")
    page.locator(f'a[href^="/rulings/{ruling}/{reading}?"]').tap()
    expect(page.locator("#ruling")).to_be_attached()


def adopt_reading(page, reason):
    """On an open "what if", from the entry in question. It ends on that entry's card."""
    page.get_by_label("Почему меняется трактовка").fill(reason)
    press(page, "Принять эту трактовку")
    recorded(page)


def give_verdict(page, entry, verdict):
    page.goto(f"/entry/{entry}")
    page.locator("[name=verdict]").fill(verdict)
    press(page, "Записать вердикт")
    recorded(page)
