"""The club file leaves one laptop by its button, and enters another by its start page."""

from playwright.sync_api import expect

from keelbook import Campaign
from keelbook.serve.laptop.start_page import campaigns_folder
from tests.browser.test_safekeeping import server  # noqa: F401
from tests.support import do


def test_the_campaign_is_sent_and_opened(page, server, tortuga, tmp_path):  # noqa: F811
    def send():
        page.goto(server.open(tortuga.path))
        page.get_by_role("link", name="Share the evening").click()
        expect(page.locator("#club-file")).to_contain_text("Notes and pasted passages go with it")
        with page.expect_download() as download:
            page.get_by_role("link", name="Send the campaign to the club").click()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        return file

    def choose(file):
        page.goto(server.start_link)
        page.locator("#open-file input").set_input_files(file)
        page.get_by_role("button", name="Open a file").click()

    first, sealed = send(), tortuga.checkpoint()
    tortuga.record(do("title", name="Nassau"))
    second = send()
    assert (first.name, second.name) == ("club-43.txt", "Nassau-44.txt")

    page.goto(server.url + "/waiting")
    page.locator("#letters input[type=file]").set_input_files(first)
    page.locator("#letters button[value=preview]").click()
    expect(page.locator("main")).to_contain_text("This is a club file, not a letter")
    expect(page.locator("[name=kept]")).to_have_count(0)

    (cut := tmp_path / "cut.txt").write_bytes(first.read_bytes()[:2000])
    choose(cut)
    expect(page.get_by_role("alert")).to_contain_text("cut.txt was not opened. The club file is cut short")
    for file in (first, first, second):
        choose(file)
        expect(page.locator("main")).to_contain_text("Sea Hounds")
    held = []
    for path in sorted(campaigns_folder().glob("*.keelbook")):
        with Campaign(path) as campaign:
            held.append(campaign.checkpoint())
    assert held == [sealed, tortuga.checkpoint()]
    page.goto(server.start_link)
    expect(page.locator("main")).to_contain_text("Nassau (campaign-2.keelbook), up to entry 44")
