"""The demo's pages, and what any of them must pass in any browser."""

from keelbook import speaking
from keelbook.demo import create_demo
from tests.support import do, man

SAMPLES = {
    "warband": "w:2.1",
    "officer": "o:2.3",
    "battle": "b:17.1",
    "figure": "gold",
    "do": "buy",
    "n": 45,
    "number": 3,
    "ruling_id": "spending-luck",
    "reading_id": "doubled",
    "rule": "aristocrat",
}
FURTHER = [
    "/w/w:3.1?at=44",
    *(f"/w/w:2.1/shop?{query}" for query in ("view=ship", "view=crew", "view=sell", "first=1")),
    "/w/w:2.1/roster?do=luck",
    "/w/w:2.1?step=2",
    "/w/w:3.1/prisoners",
    "/w/w:3.1/recruit",
    "/entry/22/correct",
    "/entry/2/correct",
    "/rulings/spending-luck/doubled?since=45&entry=45",
    "/entry/46/correct?how=void",
    "/aftermath?battle=b:17.1",
    "/rules/spending-luck",
    "/rules?part=abilities",
    "/nowhere",
]
NOT_PAGES = (
    "/static/",
    "/paper.css",
    "/checkpoint",
    "/sent",
    "/witness",
    "/found/cost",
    "/lang/",
    "/in/",
    "/download/",
    "/entry/<int:n>/card.",
    "/w/<warband>/sheet.",
)


def paths(app):
    rules = [
        rule
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.rule.startswith(NOT_PAGES)
    ]
    return sorted(rule.build({name: SAMPLES[name] for name in rule.arguments})[1] for rule in rules) + FURTHER


def crowded_demo(path, language):
    """The player's warband has twelve officers, most with long names."""
    with speaking(language):
        campaign = create_demo(path)
    own = SAMPLES["warband"]
    name = (
        "Bartholomew Fitzwilliam-Featherstonehaugh"
        if language == "en"
        else "Варфоломей Преображенский-Задунайский"
    )
    hires = [
        do("hire", warband=own, **man(f"{name} {n}", "novice", price=0), dice={"joining": 1})
        for n in range(8)
    ]
    campaign.apply(hires)
    return campaign


FAULTS = """
(() => {
  const page = document.documentElement, found = [];
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  // As in WCAG, a link inside a sentence is as small as its words.
  const inText = (each) => each.matches("a") && getComputedStyle(each).display === "inline";
  for (const each of document.querySelectorAll("a, button, summary, select, textarea, input")) {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    if (width > 1 && !inText(each) && !each.closest("svg") && Math.min(width, height) < 43.5) {
      found.push(`${Math.round(width)} by ${Math.round(height)}: ${each.outerHTML.slice(0, 90)}`);
    }
  }
  found.length = Math.min(found.length, 2);
  for (const size of ["", "150%"]) {
    page.style.fontSize = size;
    if (page.scrollWidth > page.clientWidth) found.push(`scrolls sideways ${size}`);
  }
  page.style.fontSize = "";
  return found;
})()
"""
"""Targets under 44 px, and scrolling sideways with usual or large text."""


def serious(violations):
    return [
        f"{it['id']}: {it['nodes'][0]['html'][:120]}"
        for it in violations
        if it["impact"] in ("serious", "critical")
    ]
