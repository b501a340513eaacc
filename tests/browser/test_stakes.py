"""What cannot be taken back is shown before it is done."""

from playwright.sync_api import expect

from tests.support import do, found, man, officer


def test_a_hanged_dodgers_owner_sees_the_death_before_it_is_recorded(serve, campaign):
    campaign.apply(
        [
            found("Hounds", "french", man("Hale"), man("Reed", ability="dodger")),
            found("Lions", "dutch", man("Wit")),
            do("capture", officer="Reed", captor="Lions"),
            do("hang", officer="Reed"),
        ]
    )
    room = serve(campaign)
    page = room.phone(room.keyring.add("Ann", room.id("Hounds")), locale="en-GB", width=390)
    page.goto("/owed")
    expect(page.get_by_text("Reed is being hanged")).to_be_visible()
    page.get_by_label("Decline").check()
    page.get_by_role("button", name="Record").click()
    preview = page.locator("[data-preview]")
    expect(preview).to_contain_text("Reed is hanged.")
    assert officer(campaign, "Reed").status == "captive"
    preview.get_by_role("button", name="Record").click()
    expect(page.locator(".notice.good")).to_contain_text("Reed is hanged.")
    assert officer(campaign, "Reed").status == "dead"
