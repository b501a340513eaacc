from playwright.sync_api import expect

PASTED = "Граф платит за всё вдвое и никогда не тор-\nгуется, даже если он ранен.\nСлуги платят как все."
KEPT = ["Граф платит за всё вдвое и никогда не торгуется, даже если он ранен.", "Слуги платят как все."]


def test_the_referee_pastes_a_passage_and_saves_the_card_as_a_picture(serve, tortuga):
    room = serve(tortuga)
    page = room.phone(room.keyring.referee)
    page.goto("/entry/38")
    page.get_by_role("link", name="Вставить текст из дополнения").click()
    page.get_by_label("Отрывок из вашего экземпляра").fill(PASTED)
    page.get_by_role("button", name="Сохранить отрывок").click()
    expect(page.locator("#rules .passage p")).to_have_text(KEPT)
    with page.expect_download() as download:
        page.get_by_role("link", name="Карточка картинкой").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
