from tests.web.phones import Room


def test_a_second_folder_that_will_not_do_is_refused_at_its_input(campaign, tmp_path):
    page = Room(campaign, tmp_path).referee().open("/backups").send("folder", folder="stick")
    assert [each["name"] for each in page.html.select("[aria-invalid]")] == ["folder"]
