"""Whatever is typed or loaded, the answer is a result or a KeelbookError with nothing stored."""

import io
import json
import zipfile

from hypothesis import given
from hypothesis import strategies as st

from commands.engine.registry import COMMANDS
from exports.terminal.book_toml import book_as_toml
from keelbook.demo import demo_commands
from keelbook.typed import as_typed, command_fields
from tests.bad_input.fuzzing import NUMBERS, VALUES, all_or_nothing, damaged, fuzz, mutated, texts
from tests.keelbook.running import printed
from tests.support import CAMPAIGNS, do

EXAMPLES = st.sampled_from([*(COMMANDS[name].example for name in sorted(COMMANDS)), *demo_commands()])
NAMES = st.sampled_from(
    ["Storm Gulls", "Sea Hounds", "Zeeleeuwen", "Hale", "Reed", "Kees", "Tibbs", "Tortuga"]
)
POINTS = (
    texts("turn:", "ход:", "before:", "battle:", "Tortuga", "#", "1", "40", "-", ".", "2026") | st.dates()
)
FLAGS = texts(
    "=", ",", ";", "[", "{", '["', "]", "}", "1", "do=", "loot", "dice.", "injury=", "name=", "[{}]"
)
ROSTER = (
    "Warband,Salts\nNation,dutch\nGold,43\nLuck,2\n"
    "Name,Rank,Primary,Secondary,Captain,XP,Gear,Skills,Injuries,Status\n"
    "Piet,veteran,melee,speed,yes,24,pistol x2,Fencer (melee 1),lost eye (shooting -1),fit\n"
    "Ян,novice,pistols,gunner,no,4,,,,dead\n"
)


def record_and_read(campaign, command):
    """What was accepted must also be readable, so the reading lies outside the guard."""
    last = int(campaign.checkpoint().split("-")[2])
    with all_or_nothing(campaign):
        campaign.record(command)
    if entries := campaign.log(after=last):
        assert entries[-1].entry == last + 1
        assert all(campaign.sheet(name) for name in campaign.warbands())


@fuzz(60)
@given(POINTS | st.sampled_from(NUMBERS), st.booleans())
def test_any_point(played, point, as_known):
    with all_or_nothing(played):
        played.sheet("Storm Gulls", point, as_known=as_known)
    with all_or_nothing(played):
        played.log(at=point)


@fuzz(60)
@given(st.data())
def test_any_checkpoint(played, data):
    text = data.draw(damaged(played.checkpoint().encode())).decode(errors="surrogateescape")
    text = text.replace("-", data.draw(st.sampled_from(["-", "-" + "9" * 5_000, "-٣"])), 2)
    with all_or_nothing(played):
        assert played.verify(text).relation
        played.news(text)


@fuzz(40)
@given(st.binary(max_size=40) | damaged((CAMPAIGNS / "tortuga.jsonl").read_bytes().split(b"\n")[10]))
def test_any_bytes_as_a_script(played, script):
    with all_or_nothing(played):
        played.apply_script(script, dry_run=True)


@st.composite
def odd_commands(draw):
    example = draw(EXAMPLES)
    if draw(st.booleans()):
        return draw(mutated(example, VALUES | NAMES))
    fields = command_fields(example["do"])
    field = fields[draw(st.sampled_from(list(fields)))]
    fitting = st.sampled_from(
        [term.value for term in field.choices] or NUMBERS if field.kind is not str else [""]
    )
    value = draw(fitting | NAMES | VALUES)
    waived = {"override": "fuzz"} if draw(st.booleans()) else {}
    return example | waived | {field.key: [value] if field.many else value}


@fuzz(200)
@given(odd_commands())
def test_any_value_in_any_field(played, command):
    with all_or_nothing(played):
        played.apply_script(json.dumps(command), dry_run=True)


@fuzz(20)
@given(odd_commands(), st.none() | st.integers(1, 40))
def test_what_is_stored_can_be_read(scratch, command, corrected):
    with scratch() as campaign:
        record_and_read(
            campaign, do("correct", entry=corrected, with_=[command], reason="fuzz") if corrected else command
        )


@fuzz(150)
@given(EXAMPLES, st.data())
def test_any_text_in_any_flag(played, example, data):
    fields = command_fields(example["do"])
    key = data.draw(st.sampled_from(list(fields)))
    usual = damaged(as_typed(example.get(key, "")).encode()).map(
        lambda raw: raw.decode(errors="surrogateescape")
    )
    typed = data.draw(st.lists(FLAGS | usual, min_size=1, max_size=2))
    with all_or_nothing(played):
        played.record(example | {key: fields[key].read(typed)}, dry_run=True)


@fuzz(40)
@given(st.data())
def test_any_roster(played, data):
    rows = data.draw(
        mutated([line.split(",") for line in ROSTER.splitlines()], texts("(", ")", " x", "1", '"'))
    )
    content = "\n".join(",".join(row) for row in rows).encode(errors="replace")
    with all_or_nothing(played):
        played.import_roster(data.draw(st.just(content) | damaged(ROSTER.encode())), "csv", dry_run=True)


def test_any_workbook(played, tmp_path):
    printed(f"sheet 'Storm Gulls' --format xlsx -o '{tmp_path / 'gulls.xlsx'}'", played.path)
    with zipfile.ZipFile(tmp_path / "gulls.xlsx") as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}

    @fuzz(10)
    @given(st.sampled_from(sorted(name for name in parts if "sheet" in name or "Strings" in name)), st.data())
    def attempt(name, data):
        with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
            for each, part in (parts | {name: data.draw(damaged(parts[name]))}).items():
                packed.writestr(each, part)
        with all_or_nothing(played):
            played.import_roster(content.getvalue(), "xlsx", dry_run=True, warband="Copy")

    attempt()


@fuzz(50)
@given(st.data())
def test_any_book(played, data):
    lines = [line for line in book_as_toml(played.book()).splitlines() if line and not line.startswith("#")]
    odd = ["nan", "1979-05-27", "07:32:00", "[[1]]", "{a=1}", "0x" + "f" * 5_000, "[]", '"\\u0000"', "-1"]
    keys = ["founding.gold", "xp.thresholds", "items.a.rarity", "injury.3.outcome", 'items."".price', "items"]
    pairs = st.tuples(st.sampled_from(keys), st.sampled_from(odd)).map(" = ".join)
    with all_or_nothing(played):
        played.load_book(data.draw(damaged("\n".join(lines).encode()) | pairs), dry_run=True)
