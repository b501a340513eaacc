"""A player's everyday pages in WebKit, with the same checks as in Chromium."""

from importlib.resources import files

from tests.browser.every_page import FAULTS, SAMPLES, crowded_demo, serious

OWN = f"/w/{SAMPLES['warband']}"
EVERYDAY = ["/", "/aftermath", "/battles", "/standings", "/more", "/owed", f"{OWN}/shop", f"{OWN}/why/gold"]
AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text("utf-8")


def test_everyday_pages_fit_have_large_targets_and_pass_axe(come_in, tmp_path):
    with crowded_demo(tmp_path / "demo.keelbook", "ru") as campaign:
        phone, faults = come_in(campaign, SAMPLES["warband"]), []
        for path in EVERYDAY:
            phone.open(path)
            found = phone.script(f"return {FAULTS.strip()}")
            violations = phone.browser.execute_async_script(
                f"{AXE}; axe.run().then((result) => arguments[0](result.violations));"
            )
            faults += [f"{path} {each}" for each in found + serious(violations)]
        assert not faults, "\n".join(faults)
