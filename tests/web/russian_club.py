"""A campaign with every kind of entry and no Latin letter of its own, and a reader who notices any."""

import re
from itertools import islice

from commands.engine.registry import COMMANDS
from ledger.model.holdings import known_name
from tests.commands.letters.post import phone_of, sent
from tests.support import do, found, man
from tools.generator import Club, moves

TYPED_FREELY = {
    *("name", "warband", "warbands", "officer", "battle", "out", "winner", "by", "to", "captor", "other"),
    *("to_warband", "free", "prisoner", "condemned", "rescued", "reroll", "benched", "ship", "model"),
    *("item", "modification", "post", "lasting", "scenario", "skill", "skills", "target", "from"),
    *("text", "note", "reason", "claim", "verdict", "override", "keep_gear"),
}
_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzåíñéABCDEFGHIJKLMNOPQRSTUVWXYZÅÍ",
    "абцдефгхийклмнопщрстувшжызоинеАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗОИ",
)
_SAME_IN_RUSSIAN = re.compile(
    r"https?://\S+|kb1-[0-9a-f-]+"  # A link, and a checkpoint.
    r"|\b(Keelbook|EN|English|Wi-Fi|Windows|Excel|Markdown|SQLite|Letter|QR|UTF-8|Enter)\b"
    r"|\b(Android|OneDrive|Python|HTTP|VPN|x\d)\b"
    r"|\b(?i:json|jsonl|toml|html|pdf|png|csv|xlsx|md)\b|\.keelbook\b"  # Kinds of file.
    r"|\b[RA]\d+[a-c]?\b|\b\d?[dD]\d+\b"  # A number in the rules reference, and a die.
)
_FOREIGN = re.compile(r"\S*[A-Za-z]\S*|\d{4}-\d\d-\d\d")


def foreign_words(text):
    """Ids, English words, and dates that are written for a program."""
    return _FOREIGN.findall(_SAME_IN_RUSSIAN.sub("", text))


def visible_text(page):
    """All that a person can see or hear, but for what is marked as text to be typed or a file's name."""
    for hidden in page.find_all(["script", "style", "code", "kbd"]):
        hidden.decompose()
    spoken = ("placeholder", "title", "aria-label", "alt")
    labels = [each[name] for each in page.find_all(True) for name in spoken if each.has_attr(name)]
    values = [each.get("value", "") for each in page.find_all("input") if each.get("type", "text") == "text"]
    return "\n".join([page.get_text("\n"), *labels, *values])


def _book_key(key):
    return re.sub(r"(?<=^items\.).+(?=\.\w+$)", lambda name: in_cyrillic(name[0], "item"), key)


def in_cyrillic(value, key=""):
    if isinstance(value, dict):
        return {_book_key(name): in_cyrillic(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [in_cyrillic(part, key) for part in value]
    if key == "forget":
        return _book_key(value)
    if not isinstance(value, str) or not (key in TYPED_FREELY or value[:1].isupper()):
        return value
    is_a_term = known_name(value.upper()) != value.upper() or value == "boatswain"
    return value if is_a_term else value.translate(_CYRILLIC)


def a_season_of_every_command():
    """All but those that `play_everything` adds itself."""
    script, wanted = (
        [],
        COMMANDS.keys()
        - {"correct", "move", "undo", "merge", "fit", "side", "request", "decline", "flag", "points"},
    )
    for move in islice(moves(Club(3, 2)), 400):
        script.append(move)
        wanted.discard(move["do"])
        if not wanted:
            break
    return script


def hear_from_elsewhere(campaign):
    """A merge, an undone merge, a letter taken and one declined, a request declined and one that waits."""

    def loot(gold, **more):
        return do("loot", warband="Чайки", gold=gold, **more)

    for name, gold in ("дом", 11), ("дача", 12):
        with phone_of(campaign, name) as copy:
            copy.record(loot(gold))
            merged = campaign.merge(copy.path)
    campaign.record(do("undo", entry=merged.entry))
    with phone_of(campaign, "телефон") as phone:
        campaign.take_letters(sent(phone, loot(13), warband="Чайки", by="Мария"))
    with phone_of(campaign, "планшет") as phone:
        campaign.decline_letters(sent(phone, loot(900), warband="Чайки", by="Мария"), "слишком много")
    asked = campaign.record(do("request", warband="Чайки", commands=[loot(14, key="раз")]))
    campaign.record(do("decline", entry=asked.entry, reason="уже записано"))
    campaign.record(do("request", warband="Чайки", commands=[loot(15, key="два")]))


def play_everything(campaign):
    campaign.apply(in_cyrillic(a_season_of_every_command()))
    crew = (man("Мария"), man("Фёдор", ability="surgeon"), man("Угорь", ability="dodger"))
    campaign.apply([found("Чайки", "english", *crew), found("Выдры", "dutch", man("Ян"), man("Брам"))])
    ship = {"warband": "Чайки", "ship": "Заря"}
    loot = do("loot", warband="Чайки", gold=5)
    campaign.record(do("flag", warband="Чайки", colour="black", emblem="skull"))
    campaign.record(do("remember", figures={"points.draw": 0.5}))
    campaign.record(do("points", warband="Чайки", change=-0.5, reason="неявка"))
    campaign.record(do("ship", warband="Чайки", name="Заря", model="шлюп", price=10, guns=2))
    campaign.record(do("fit", **ship, modification="reinforced-hull", price=5, rarity="common"))
    first, second, third = (each.entry for each in campaign.apply([loot, loot, loot]))
    campaign.record(do("correct", entry=first, with_=[loot | {"gold": 6}], reason="описка", by="Referee"))
    campaign.record(do("move", entry=third, as_of=first, reason="так было"))
    campaign.record(do("undo", entry=second))
    campaign.record(do("luck", warband="Чайки", spend=9, reason="переброс", override="уговор"))
    hear_from_elsewhere(campaign)
    campaign.record(do("battle", name="Мыс", warbands=["Чайки", "Выдры"], out=["Угорь"]))
    campaign.record(do("side", battle="Мыс", out=["Ян"]))
    campaign.record(do("capture", officer="Брам", captor="Чайки"))
    campaign.record(do("injury", officer="Угорь", dice={"injury": 1}))
