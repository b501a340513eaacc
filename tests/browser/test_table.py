from tests.browser.at_the_table import track_the_wind


def test_a_visitor_tracks_the_wind_and_a_reload_rolls_nothing(serve, tortuga):
    before, page = tortuga.checkpoint(), serve(tortuga).phone()
    track_the_wind(page)
    with page.expect_navigation():
        page.click("button[value=roll]:visible")
    shown = page.inner_text("main")
    page.reload()
    assert "die.check=" in page.url
    assert page.inner_text("main") == shown
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert tortuga.checkpoint() == before
