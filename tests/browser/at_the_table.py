"""Steps at the table, on a phone that reads Russian."""

from playwright.sync_api import expect


def track_the_wind(page, path="/table/wind"):
    """A south wind of 4 holds on turn 3, then falls to 3 on turn 7. The next check is on turn 9."""
    page.goto(path)
    page.check("[name=direction][value=s]")
    page.check("[name=strength][value='4']")
    page.get_by_role("button", name="2", exact=True).tap()
    expect(page.locator("#next-check")).to_have_text("3")
    page.get_by_role("button", name="4", exact=True).tap()
    expect(page.locator("#next-check")).to_have_text("7")
    expect(page.locator("#turning")).to_have_text("0°")
    page.get_by_text("Выпала 1").tap()
    page.check("[name='die.wind'][value='4']")
    page.check("[name='die.delay'][value='2']")
    page.get_by_role("button", name="Изменить ветер").tap()
    expect(page.locator("#next-check")).to_have_text("9")
    expect(page.locator("#turning")).to_have_text("−10°")
