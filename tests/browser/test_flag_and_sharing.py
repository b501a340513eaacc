from tests.browser.steps import Thumb
from tests.support import found, man


def test_a_flag_takes_five_taps_and_a_picture_of_the_sheet_three(serve, campaign):
    campaign.apply([found("Gulls", "dutch", man("Hale")), found("Larks", "french", man("Luc"))])
    room = serve(campaign)
    page = room.phone(room.keyring.add("Игрок", larks := room.id("Larks")))
    page.goto("/")
    thumb = Thumb(page)
    thumb.send('.tabs a[href="/more"]')
    thumb.send(f'main a[href="/w/{larks}/flag"]')
    thumb.choose("colour", "black")
    thumb.choose("emblem", "skull")
    thumb.send("#flag button.primary")
    assert (campaign.sheet("Larks").flag.label, thumb.taps) == ("skull, black", 5)

    thumb = Thumb(page)
    thumb.send('.tabs a[href="/more"]')
    thumb.send('main a[href="/downloads"]')
    with page.expect_download() as picture:
        thumb.tap(page.locator("#sheets a").first)
    assert picture.value.url.endswith(f"/w/{larks}/sheet.png")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG") and thumb.taps == 3
