"""A command's fields as people type them into a flag, a prompt or a form, where everything is text."""

import re
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from attrs import NOTHING, Attribute, evolve, fields, frozen, has

from commands.engine.common_fields import Common
from commands.engine.fields import key_of, read_as, repeated_field, unknown_field
from commands.engine.house_names import house_terms
from commands.engine.orders import Past, Restating, past_keys
from commands.engine.registry import COMMANDS, kind_of_command
from commands.inputs.script import read_json
from commands.rules.aftermath.answer import answer_fields
from ledger.errors import InvalidInput
from ledger.model.vocabulary import OpenTerm, Term
from ledger.text.language import _
from ledger.text.spelling import quoted, yes_or_no

_PAIR_BREAK = re.compile(r"[,;]\s*(?=[\w.-]+\s*(?:=|[,;]|$))(?!\d)")
_DICE = re.compile(r"\s*([^=:,;]+?)\s*[=:]\s*(\d{1,3}(?:\s*[,+ ]\s*\d{1,3})*)\s*[,;]?", re.ASCII)
_NUMBER = re.compile(r"[-+]?\d{1,18}", re.ASCII)


@frozen
class Field:
    key: str
    about: str
    """Its help, still in English."""
    kind: Any
    """The type of its value, or of each value if there are `many`."""
    many: bool
    required: bool
    common: bool = False

    @property
    def choices(self) -> list[Term]:
        return list(self.kind) if isinstance(self.kind, type) and issubclass(self.kind, Term) else []

    @property
    def offered(self) -> list[Term]:
        """The `choices`, and the club's own where a campaign is at hand."""
        return [*self.choices, *(house_terms(self.kind) if self.is_open else ())]

    @property
    def is_open(self) -> bool:
        """Whether a club may add to its choices."""
        return isinstance(self.kind, type) and issubclass(self.kind, OpenTerm)

    @property
    def is_number(self) -> bool:
        return self.kind is int

    @property
    def is_flag(self) -> bool:
        return self.kind is bool

    @property
    def is_object(self) -> bool:
        return has(self.kind) or get_origin(self.kind) is dict

    def read(self, texts: list[str]) -> Any:
        """The value as a script would give it."""
        values = [value for text in texts for value in self._values(text.strip())]
        if self.key == "dice":
            return _gathered(values)
        if not self.many and len(values) > 1:
            raise repeated_field(self.key)
        return values if self.many else values[0]

    def _values(self, text: str) -> list[Any]:
        if (self.is_object and text.startswith(("[", "{"))) or (self.many and text.startswith(('["', "[]"))):
            value = read_json(text)
            return value if isinstance(value, list) and self.many else [value]
        if self.key == "dice":
            return [_dice(text)]
        if self.is_object:
            return [_pairs(text, self.kind)]
        parts = text.split(",") if self.many and (self.choices or self.kind is int) else [text]
        return [self._scalar(part.strip()) for part in parts]

    def _scalar(self, text: str) -> Any:
        if self.is_number:
            return whole_number(text)
        return yes_or_no(text) if self.kind is bool else text


def flag_of(key: str) -> str:
    return "--" + key.replace("_", "-")


def whole_number(text: str) -> int | str:
    """Anything else stays text, for the command's own check to report."""
    number = text.replace("−", "-").removeprefix("#")  # Entries are shown as #12.
    return int(number) if _NUMBER.fullmatch(number) else text


def _field(attribute: "Attribute[Any]") -> Field:
    kind, many = attribute.type, False
    while (origin := get_origin(kind)) in (Annotated, Union, UnionType, tuple):
        many = many or origin is tuple
        kind = next(member for member in get_args(kind) if member is not NoneType)
    return Field(key_of(attribute), attribute.metadata["about"], kind, many, attribute.default is NOTHING)


def fields_of(kind: Any) -> dict[str, Field]:
    found = [attribute for attribute in fields(kind) if "about" in attribute.metadata]
    if kind is COMMANDS["answer"]:
        found += answer_fields().values()
    return {field.key: field for field in map(_field, found)}


def command_summaries() -> dict[str, str]:
    return {do: COMMANDS[do].summary for do in sorted(COMMANDS)}


def command_fields(do: str) -> dict[str, Field]:
    """The command's own fields, then the common ones that it has a use for."""
    kind, common = COMMANDS[do], fields_of(Common)
    own = fields_of(kind)
    past = {key: field for key, field in fields_of(Past).items() if key in past_keys(kind)}
    if issubclass(kind, Restating):
        own |= past
    else:
        common |= past
    idle = () if kind.purposes else ("dice", "roll", "decline", "later")
    return own | {
        key: evolve(field, common=True) for key, field in common.items() if key not in own and key not in idle
    }


def _dice(text: str) -> dict[str, list[int]]:
    if not text or _DICE.sub("", text):
        raise InvalidInput(
            _("{text} is not a roll. Write it as injury=1 or treasurer=3,4.", text=quoted(text))
        )
    rolls = _DICE.findall(text)
    return _gathered([{purpose: list(map(int, re.findall(r"\d+", faces)))} for purpose, faces in rolls])


def _gathered(rolls: list[Any]) -> dict[str, Any]:
    """A purpose that is named again adds its faces, so that no typed die is lost."""
    dice: dict[str, Any] = {}
    for roll in rolls:
        for purpose, faces in read_as(dict[str, Any], roll, "dice").items():
            dice.setdefault(purpose, []).extend(faces if isinstance(faces, list) else [faces])
    return dice


def _pairs(text: str, kind: Any) -> dict[str, Any]:
    """Reads "name=Hale, rank=veteran, captain". A key may repeat, to give a list.

    An object with only one field needs no key.
    """
    if has(kind) and len(only := fields_of(kind)) == 1 and "=" not in text:
        return {key: field.read([text]) for key, field in only.items()}
    texts: dict[str, list[str | None]] = {}
    for pair in _PAIR_BREAK.split(text):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if key.lower().startswith("dice."):
            key, value = "dice", f"{key[5:]}={value}"
        texts.setdefault(key.lower(), []).append(value if equals else None)
    if len(texts.get("do", ())) > 1:
        raise repeated_field("do")
    found: dict[str, Any] = {} if has(kind) else {"do": texts.pop("do", [None])[0]}
    known = fields_of(kind) if has(kind) else command_fields(kind_of_command(found).do)
    for key, values in texts.items():
        if key not in known:
            raise unknown_field(key, known)
        bare = "true" if known[key].kind is bool else ""
        found[key] = known[key].read([bare if value is None else value for value in values])
    return found


def as_typed(value: Any) -> str:
    """One value of a script, as a flag takes it."""
    if not isinstance(value, dict):
        return ",".join(map(str, value)) if isinstance(value, list) else str(value)
    pairs = [
        (key, each) for key, part in value.items() for each in (part if isinstance(part, list) else [part])
    ]
    if all(isinstance(each, int) and not isinstance(each, bool) for _key, each in pairs):
        return ", ".join(f"{key}={as_typed(part)}" for key, part in value.items())
    return ", ".join(key if each is True else f"{key}={each}" for key, each in pairs)
