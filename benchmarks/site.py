"""The browser edition in Chromium: its start against bare Pyodide's, and its pages against the server's.

A page is timed just after a new entry, in one browser for both: until its last byte, and until it has loaded.
"""

import gzip
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

import click

from benchmarks._phone import served
from benchmarks.harness import Bench, Result
from benchmarks.pages import last_rival, pages_of, prepare
from tools.site import pyodide
from tools.site.__main__ import build
from tools.site.serving import StaticHost

ROUNDS, SEND = 5, "a send and its answering page"
BARE = """<!doctype html><script type="module">
const worker = new Worker(URL.createObjectURL(new Blob([`
  import { loadPyodide } from "${new URL("pyodide/pyodide.mjs", location)}";
  await loadPyodide();
  postMessage("ready");`], { type: "text/javascript" })), { type: "module" });
worker.onmessage = () => (window.times = { ready: performance.now() });
</script>"""
STOPWATCH = """if (top === window) new MutationObserver(() => {
  if (!window.painted && document.querySelector("#last-sheet .stats")) {
    const afterPainting = (then) => requestAnimationFrame(() => setTimeout(then));
    window.painted = new Promise((done) => afterPainting(() => done(performance.now())));
  }
  if (document.body?.dataset.state === "running") window.times ??= { ready: performance.now() };
}).observe(document, { subtree: true, childList: true, attributes: true })"""
TIMES = """() => {
  const { responseEnd, loadEventStart } = performance.getEntriesByType("navigation")[0];
  return { answered: responseEnd, loaded: loadEventStart };
}"""


def run(bench: Bench) -> Iterator[Result]:
    from playwright.sync_api import sync_playwright  # noqa: PLC0415  The other benchmarks need no browser.

    shutil.rmtree(root := bench.folder / "site", ignore_errors=True)
    (root / "work").mkdir(parents=True)
    build(root / "host" / "keelbook", (root / "work").resolve())
    pyodide.fetch_into(root / "host" / "bare" / "pyodide")
    (root / "host" / "bare" / "index.html").write_text(BARE)
    files = [each for each in (root / "host" / "keelbook").rglob("*") if each.is_file()]
    yield Result(
        "MB compressed, all of it", sum(len(gzip.compress(each.read_bytes())) for each in files) / 1e6, 12
    )
    chromium = os.environ.get("KEELBOOK_CHROMIUM") or shutil.which("chromium")
    with closing(StaticHost(root / "host", careless=False)) as host, sync_playwright() as playwright:
        for entries in 1_000, 10_000:
            browser = playwright.chromium.launch_persistent_context(
                root / f"profile-{entries}",
                executable_path=chromium,
                args=["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
                viewport={"width": 390, "height": 760},
            )
            with closing(browser):
                browser.set_default_timeout(600_000)
                for label, figure, target in _measured(bench, browser, host.url, entries):
                    yield Result(
                        f"{entries:,} entries, {label}", figure, target if entries == 1_000 else None
                    )


def _measured(bench: Bench, browser: Any, url: str, entries: int) -> Iterator[tuple[str, float, float]]:
    file, warband, token = prepare(bench, entries)
    rounds, pages = bench.rounds or ROUNDS, pages_of(warband, last_rival(file, warband))
    _open_as_a_player(browser, f"{url}/keelbook/", file, warband)
    bare, sheet, ready = map(median, zip(*(_start(browser, url) for _round in range(rounds)), strict=True))
    click.echo(f"  bare Pyodide {bare:.0f} ms, the last sheet {sheet:.0f} ms, ready {ready:.0f} ms")
    yield "the last sheet over bare Pyodide", sheet / bare, 0.5
    yield "ready to record over bare Pyodide", ready / bare, 2.5

    shell, other = browser.new_page(), browser.new_page()
    shell.goto(f"{url}/keelbook/")
    shell.wait_for_selector("body[data-state=running]", state="attached")
    laps: dict[str, list[list[float]]] = defaultdict(lambda: [[], []])
    with served(file, file.parent) as port:
        other.goto(f"http://127.0.0.1:{port}/in/{token}")
        ways = (
            (shell, shell.frames[1], f"{url}/keelbook/app"),
            (other, other.main_frame, f"http://127.0.0.1:{port}"),
        )
        for _round in range(rounds + 1):
            for index, (tab, frame, base) in enumerate(ways):
                tab.bring_to_front()
                for name, times in _one_round(frame, base, warband, pages):
                    for until, took in times.items():
                        laps[f"{name}, {until}"][index].append(took)
    for name, both in laps.items():
        ours, servers = (median(each[1:]) for each in both)  # The first round loads the templates.
        yield f"{name} ({ours:.0f} ms) over the server's ({servers:.0f} ms)", ours / servers, 3
    yield "MB of Python's heap", int(shell.get_attribute("body", "data-heap")) / 1e6, 150


def _open_as_a_player(browser: Any, url: str, file: Path, warband: str) -> None:
    with closing(browser.new_page()) as page:
        page.goto(url)
        page.wait_for_selector("body[data-ready]", state="attached")
        began = page.evaluate("performance.now()")
        page.set_input_files("[type=file]", file)
        page.wait_for_selector("body[data-state=running]", state="attached")
        click.echo(
            f"  opening the file for the first time: {page.evaluate('performance.now()') - began:.0f} ms"
        )
        page.frames[1].click(f'#seat button[value="{warband}"]')
        page.wait_for_function("() => kept().sheet?.html.includes('stats')")


def _start(browser: Any, url: str) -> tuple[float, float, float]:
    """In milliseconds since a new tab was opened. Ready is when the player's own page has loaded."""
    with closing(browser.new_page()) as page:
        page.goto(f"{url}/bare/")
        bare = page.wait_for_function("() => window.times").json_value()["ready"]
    with closing(browser.new_page()) as page:
        page.add_init_script(STOPWATCH)
        page.goto(f"{url}/keelbook/")
        ready = page.wait_for_function("() => window.times").json_value()["ready"]
        return bare, page.evaluate("window.painted"), ready


def _one_round(frame: Any, base: str, warband: str, pages: dict[str, str]) -> Iterator[tuple[str, Any]]:
    def buy() -> Any:
        frame.goto(f"{base}/w/{warband}/shop")
        with frame.expect_navigation():
            frame.evaluate(
                """() => {
                  const form = document.getElementById("buy");
                  for (const [name, value] of [["other_item", "Rope"], ["price", "1"]]) {
                    form.elements[name].value = value;
                    form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
                  }
                  HTMLFormElement.prototype.submit.call(form);
                }"""
            )
        if not frame.locator("#receipt").count():
            raise click.ClickException(f"The purchase was not recorded: {frame.inner_text('main')}")
        return frame.evaluate(TIMES)

    for name, path in pages.items():
        yield SEND, buy()
        frame.wait_for_timeout(700)  # As a reader would look at the receipt.
        frame.goto(base + path)
        yield name, frame.evaluate(TIMES)
