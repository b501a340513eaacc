"""The pocket copy as a phone's file preview shows it: from a file, with scripts off."""

import pytest
from playwright.sync_api import expect

from ledger.text.language import speaking
from tests.exports.pocket.seasons import MARKUP, small_club, written_copy
from tests.support import do


@pytest.fixture
def preview(browser):
    """`preview(path)` gives the page, and the addresses that it has asked for."""
    contexts = []

    def show(path, **more):
        options = {"java_script_enabled": False, "viewport": {"width": 360, "height": 740}} | more
        contexts.append(browser.new_context(has_touch=True, offline=True, **options))
        page, asked = contexts[-1].new_page(), []
        page.on("request", lambda sent: asked.append(sent.url))
        page.goto(path.as_uri())
        return page, asked

    yield show
    for context in contexts:
        context.close()


def test_a_player_sees_the_age_and_his_next_game_at_once_and_his_sheet_in_one_tap(
    campaign, preview, tmp_path
):
    campaign.apply(small_club())
    page, _asked = preview(written_copy(campaign, tmp_path))
    own = page.locator(".warband", has=page.locator("> summary > b", has_text="Gulls"))
    expect(page.locator("#age")).to_be_in_viewport()
    expect(own.get_by_text("Next game: Gulls – Otters")).to_be_in_viewport()
    expect(gold := own.locator("dd").first).to_be_hidden()
    own.locator("> summary").tap()
    expect(gold).to_be_in_viewport()
    expect(gold).to_have_text(str(campaign.sheet("Gulls").gold))


@pytest.mark.parametrize(
    ("language", "scheme", "paper"),
    [("en", "light", "rgb(246, 241, 230)"), ("ru", "dark", "rgb(18, 25, 30)")],
)
def test_all_of_it_opens_by_taps_fits_a_phone_and_fetches_nothing(
    campaign, preview, tmp_path, language, scheme, paper
):
    league = {"points.win": 3, "rating.officer": 100}
    campaign.apply([*small_club(MARKUP), do("remember", figures=league, note="x" * 200)])
    with speaking(language):
        path = written_copy(campaign, tmp_path, notes=True)
    page, asked = preview(path, color_scheme=scheme)
    for summary in page.locator("summary").all():
        summary.tap()
    expect(page.locator("details:not([open])")).to_have_count(0)
    expect(page.locator("body")).to_have_css("background-color", paper)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert asked == [path.as_uri()]


def test_its_policy_stops_a_script_that_somebody_has_put_in(campaign, preview, tmp_path):
    path = written_copy(campaign, tmp_path)
    path.write_text(
        path.read_text("utf-8").replace("<main>", "<script>window.ran = 1</script><main>"), "utf-8"
    )
    page, _asked = preview(path, java_script_enabled=True)
    assert page.evaluate("window.ran") is None


def test_print_and_share_gives_it_in_the_readers_language_with_notes_only_if_ticked(campaign, serve):
    campaign.apply([*small_club(), do("note", warband="Gulls", text="MARK")])
    room = serve(campaign)
    link = room.keyring.add("Ann", room.id("Gulls"))
    page = room.phone(link)
    page.goto("/downloads")
    for ticked in (False, True):
        if ticked:
            page.get_by_label("Вместе с заметками").tap()
        with page.expect_download() as download:
            page.get_by_role("button", name="Скачать карманную копию").tap()
        copy = download.value.path().read_text("utf-8")
        assert download.value.suggested_filename == "Main-pocket.html"
        assert "Следующая игра" in copy
        assert ("MARK" in copy) is ticked
        assert link.token not in copy
        assert room.url not in copy
