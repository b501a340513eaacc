"""The pocket copy, opened from a file in the engine of an iPhone's preview."""

from selenium.webdriver.common.by import By

from ledger.text.language import speaking
from tests.exports.pocket.seasons import small_club, written_copy


def test_every_part_opens_by_a_tap_and_fits_the_screen(campaign, webkit, tmp_path):
    campaign.apply(small_club())
    with speaking("ru"):
        webkit.get(written_copy(campaign, tmp_path).as_uri())
    gold = webkit.find_element(By.CSS_SELECTOR, ".warband dd")
    assert not gold.is_displayed()
    for summary in webkit.find_elements(By.TAG_NAME, "summary"):
        webkit.execute_script("arguments[0].scrollIntoView({ block: 'center' })", summary)
        summary.click()
    assert gold.text == str(campaign.sheet("Gulls").gold)
    assert not webkit.find_elements(By.CSS_SELECTOR, "details:not([open])")
    assert (
        webkit.execute_script(
            "const page = document.documentElement; return page.scrollWidth - page.clientWidth"
        )
        == 0
    )
