import io
import json
import shutil

import pypdf
import pytest

from keelbook import Campaign
from keelbook.web.pages.downloads import FILES, SHEET_FORMS
from tests.support import do, found, man

LILY = "Чёрная лилия"
HOSTILE = "<script>alert(1)</script>\"'&{{7*7}}"


def figures(page):
    return [each.text.strip() for each in page.html.select(".stats .figure")]


def test_the_front_page_has_standings_battles_and_what_is_owed_by_whom(room):
    room.campaign.record(do("battle", name="Nassau", warbands=["Sea Hounds", "Los Fieles"], out=["Pike"]))
    page = room.visitor().open("/")
    rows = {
        row.select_one(".name").text: [cell.text.split()[-1] for cell in row.select(".figure")]
        for row in page.html.select("#warbands a")
    }
    assert rows[LILY] == ["210", "5"]
    assert "Sea Hounds Roll on the injury table for Pike." in page.phone.open("/owed").text
    assert "Owed Sea Hounds" in page.text
    assert page.html.select_one("a[href^='/b/'] .name").text == "Nassau"


@pytest.mark.parametrize(
    ("point", "gold", "luck"),
    [("before:Tortuga", 165, 3), ("battle:Tortuga", 195, 7), ("turn:2", 210, 5), ("13.03.2026", 195, 7)],
)
def test_the_sheet_moves_to_any_point_and_each_figure_opens_its_reasons(room, point, gold, luck):
    phone = room.visitor()
    page = phone.open(f"/w/{room.id(LILY)}", query_string={"at": point})
    assert figures(page)[:2] == [str(gold), str(luck)]
    reasons = phone.open(page.html.select_one(".stats a")["href"])
    assert sum(int(each.text.replace("−", "-")) for each in reasons.html.select(".change")) == gold


def test_the_timeline_steps_through_the_warbands_entries_and_shows_what_changed(room):
    phone = room.visitor()
    page = phone.open(f"/w/{room.id(LILY)}?step=1")
    assert "Luck 3 5" in page.text
    earlier = phone.open(page.html.select_one(".timeline a")["href"])
    assert figures(earlier)[:2] == ["165", "3"]


def test_a_sheet_as_known_then_is_explained_as_known_then(room):
    room.campaign.record(do("correct", entry=11, with_=[do("loot", warband=LILY, gold=35)], reason="typo"))
    phone = room.visitor()
    assert figures(phone.open(f"/w/{room.id(LILY)}?at=12"))[0] == "180"
    then = phone.open(f"/w/{room.id(LILY)}?at=12&known=1")
    assert (figures(then)[0], phone.open(then.html.select_one(".stats a")["href"]).html.h1.text) == (
        "195",
        "Gold: 195",
    )


def test_the_log_is_filtered_and_searched(room):
    phone = room.visitor()

    def numbers(**query):
        rows = phone.open("/log", query_string=query).html.select(".entries a")
        return [each["href"].replace("/entry/", "#") for each in rows]

    assert numbers(search="HARBOUR dues") == ["#43"]
    assert numbers(warband=room.id(LILY), at="6") == ["#6", "#5", "#4"]


@pytest.mark.parametrize(
    "path",
    [
        "/w/w:1.1?at=99",
        "/w/nobody",
        "/o/o:9.9",
        "/b/b:1.1",
        "/log?at=soon",
        "/download/x",
        "/w/w:1.1/sheet.pdf?paper=a0",
    ],
)
def test_a_wrong_address_gets_a_message(room, path):
    page = room.visitor().open(path)
    assert page.status in (404, 422)
    assert page.html.select_one("[role=alert]")


def test_pages_follow_the_command_line_and_a_replaced_file(room, tmp_path):
    phone, path = room.visitor(), f"/w/{room.id(LILY)}"
    shutil.copy(room.campaign.path, tmp_path / "older")
    with Campaign(room.campaign.path) as command_line:
        command_line.record(do("loot", warband=LILY, gold=1))
    assert figures(phone.open(path))[0] == "211"
    shutil.copy(tmp_path / "older", room.campaign.path)
    assert figures(phone.open(path))[0] == "210"


def test_every_export_is_a_download(room, tmp_path):
    client = room.visitor().client
    paths = [
        *(f"/download/{name}" for name in FILES),
        *(f"/w/{room.id(LILY)}/sheet.{form}?at=12" for form in SHEET_FORMS),
    ]
    files = {path.rpartition("/")[2].removesuffix("?at=12"): client.get(path) for path in paths}
    assert {reply.status_code for reply in files.values()} == {200}
    assert json.loads(files["sheet.json"].data)["gold"] == 195
    assert "Шевалье д'Арси" in pypdf.PdfReader(io.BytesIO(files["sheet.pdf"].data)).pages[0].extract_text()
    (tmp_path / "a.jsonl").write_bytes(files["archive.jsonl"].data)
    with Campaign.restore(tmp_path / "a.jsonl", tmp_path / "back.keelbook") as restored:
        assert restored.checkpoint() == room.campaign.checkpoint()


def test_hostile_names_stay_text_on_every_reading_page_and_in_file_names(empty_room):
    empty_room.campaign.apply(
        [
            found(HOSTILE, "french", man(HOSTILE), note=HOSTILE, by=HOSTILE),
            found("../../Rum/Ruin: #1?", "dutch", man("Foe")),
            do("battle", name=HOSTILE, warbands=[HOSTILE, "w:2.1"], out=[HOSTILE]),
        ]
    )
    phone = empty_room.referee()
    for path in (
        "/",
        "/w/w:1.1?at=3",
        "/w/w:1.1/why/gold",
        "/o/o:1.1",
        "/b/b:3.1",
        "/log",
        "/charts",
        "/audit",
        "/downloads",
    ):
        page = phone.open(path)
        assert (page.status, page.html.main.find("script")) == (200, None), path
        assert HOSTILE[:12] in page.text, path
    assert (
        'filename="Rum_Ruin_ _1.md"' in phone.client.get("/w/w:2.1/sheet.md").headers["Content-Disposition"]
    )


def test_the_language_follows_the_phone_until_it_is_switched(room):
    phone, russian = room.visitor(), {"Accept-Language": "ru-RU,ru;q=0.9"}
    assert phone.open("/log", headers=russian).html.h1.text == "История"
    assert phone.open("/lang/en?back=/log", headers=russian).html.h1.text == "Story"


def test_only_the_referee_ends_the_turn(room):
    assert room.player(LILY).open("/turn").send("turn").status == 403
    digest = room.referee().open("/turn").send("turn").html.select_one("#digest")
    assert digest.text.endswith(room.campaign.checkpoint())
    assert room.campaign.sheet(LILY).turn == 4
