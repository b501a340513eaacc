"""The kinds of field that commands have, with their limits, and how a wrong one is reported."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Annotated, Any, TypeVar, get_args

from attrs import NOTHING, Attribute, field, fields, fields_dict, frozen, has
from cattrs import BaseValidationError, ClassValidationError, IterableValidationError, override
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from commands.engine.field_words import CALLED, LARGEST_NUMBER, is_missing, is_not_whole, is_out_of_range
from commands.engine.house_names import read_open_term
from ledger.errors import InvalidInput, KeelbookError, MissingField, Refused, UnknownName
from ledger.model.vocabulary import OpenTerm, Term, not_one_of, without_house_mark
from ledger.references import Holds
from ledger.storage.strict import WrongType, exactly, generic, strict_converter
from ledger.streams import is_id
from ledger.text.language import N_, _
from ledger.text.league_points import from_halves, points_typed
from ledger.text.spelling import did_you_mean, fold, quoted, read_day

LONGEST_NAME = 200
LONGEST_TEXT = 10_000
LONGEST_LIST = 1_000
RARITIES = ("common", "d3-1", "2+", "3+", "4+", "5+", "6+")

T = TypeVar("T")
Path = tuple[str | int, ...]
converter = strict_converter(detailed=True)

# Control characters, lone surrogates and non-characters: no terminal, page or workbook can hold them as text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_RARITY_LETTERS = str.maketrans("дк−–", "dd--", " ")
_TYPES = {
    str: N_("text in quotes"),
    int: N_("a whole number"),
    bool: N_("true or false"),
    list: N_("a list in square brackets"),
    dict: N_("an object in braces"),
}


@frozen
class Reads:
    """Annotates a field's type with the function that reads it."""

    read: Callable[[Any], Any]

    def structure(self, value: Any, _kind: Any) -> Any:
        return self.read(value)


class _WrongValue(InvalidInput):
    """Its plain wording names the field, which is known only further out."""

    def __init__(self, message: str, naming: Callable[[str | None], str]) -> None:
        super().__init__(message, plain=naming(None))
        self.naming = naming


def read_text(value: Any, longest: int = LONGEST_TEXT) -> str:
    text: str = exactly(str)(value, str)
    if len(text) > longest:
        raise InvalidInput(_("The limit is {limit} characters; this has {n}.", limit=longest, n=len(text)))
    if bad := _UNPRINTABLE.search(text):
        raise InvalidInput(_("It holds the unprintable character U+{code:04X}.", code=ord(bad[0])))
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").strip()


def _filled(text: str) -> str:
    if not text:
        raise _WrongValue(_("It must not be empty."), is_missing)
    return text


def read_name(value: Any) -> str:
    return _filled(" ".join(read_text(value, LONGEST_NAME).split()))


def _read_new_name(value: Any) -> str:
    if is_id((name := read_name(value)).lower()):
        raise InvalidInput(_("{name} looks like an id, so it cannot be a name.", name=quoted(name)))
    return name


def _read_date(value: Any) -> date:
    if day := read_day(read_name(str(value) if type(value) is date else value)):
        return day
    raise InvalidInput(
        _("{text} is not a day. Write it as 2026-03-13 or 13.03.2026.", text=quoted(value)),
        plain=_("{text} is not a day. Write it as 13.03.2026.", text=quoted(value)),
    )


def read_rarity(value: Any) -> str:
    """One of RARITIES. A bare 5 stands for 5+, and Russian spellings are taken too."""
    typed = fold(read_name(str(between(-LARGEST_NUMBER).read(value)) if type(value) is int else value))
    text = typed.translate(_RARITY_LETTERS)
    for rarity in ("common" if text.startswith("обычн") else text, f"{text}+"):
        if rarity in RARITIES:
            return rarity
    error = not_one_of(value, RARITIES, did_you_mean(typed, RARITIES))
    error.plain = not_one_of(value, (_("common"), *RARITIES[1:])).message
    raise error


def _read_open_term(value: Any, kind: type[OpenTerm]) -> OpenTerm:
    text = read_text(str(value) if isinstance(value, Term) else value)
    bare = without_house_mark(text)
    return read_open_term(kind, read_name(bare), marked=bare != text)


def between(low: int, high: int = LARGEST_NUMBER) -> Reads:
    def read(value: Any) -> int:
        number: int = exactly(int)(value, int)
        if not low <= number <= high:
            raise _WrongValue(
                _("It must be from {low} to {high}.", low=low, high=high),
                partial(is_out_of_range, number=number, low=low, high=high),
            )
        return number

    return Reads(read)


def read_points(value: Any) -> float:
    """League points: a number, or a text as people type one."""
    points: Any = points_typed(value) if isinstance(value, str) else value
    if type(points) not in (int, float) or points * 2 % 1:
        raise InvalidInput(_("League points are whole or end in a half, such as 3, 0.5 or -1."))
    between(-LARGEST_NUMBER).read(int(points))
    return from_halves(2 * points)


def list_of(member: Any, *, or_one: bool = False, longest: int = LONGEST_LIST) -> Reads:
    """With `or_one`, a single value stands for a list of one."""

    def read(value: Any) -> Any:
        values = [value] if or_one and not isinstance(value, list | tuple) else value
        if isinstance(values, list | tuple) and len(values) > longest:
            raise InvalidInput(
                _("The limit is {limit} in a list; this has {n}.", limit=longest, n=len(values))
            )
        return converter.structure(values, tuple[member, ...])

    return Reads(read)


Name = Annotated[str, Reads(read_name), Holds.NAME_OR_ID]
"""Of a warband, officer, battle, item or ship that the campaign has. Its id will do as well."""
Label = Annotated[str, Reads(read_name)]
"""Any other short line, which is never taken for an id."""
Labels = Annotated[tuple[str, ...], list_of(Label)]
QuestionName = Annotated[str, Reads(read_name), Holds.QUESTION]
Entry = Annotated[int, between(1), Holds.ENTRY]
NewName = Annotated[str, Reads(_read_new_name)]
Names = Annotated[tuple[str, ...], list_of(Name), Holds.NAME_OR_ID]
Text = Annotated[str, Reads(read_text)]
Reason = Annotated[str, Reads(lambda value: _filled(read_text(value)))]
Day = Annotated[date, Reads(_read_date)]
Amount = Annotated[int, between(0)]
Positive = Annotated[int, between(1)]
Signed = Annotated[int, between(-LARGEST_NUMBER)]
Points = Annotated[float, Reads(read_points)]
Rarity = Annotated[str, Reads(read_rarity)]
Games = Annotated[int, between(0, 1_000)]


def ask(about: str, default: Any = NOTHING, *, factory: Any = None, called: str | None = None) -> Any:
    """A field, with the line of help that scripts, flags and forms share.

    `called` is what a player calls it, where `field_words` has no fitting noun for its key.
    """
    return field(default=default, factory=factory, metadata={"about": about, "called": called})


def key_of(attribute: "Attribute[Any]") -> str:
    """`with` and `from` are keywords of Python, so their attributes end in an underscore."""
    return attribute.name.rstrip("_")


def noun_of(attribute: "Attribute[Any]") -> str | None:
    return attribute.metadata.get("called") or CALLED.get(key_of(attribute))


def _noun_at(kind: Any, path: Path) -> str | None:
    keys = [key for key in path if isinstance(key, str)]
    if len(keys) == 1 and has(kind) and keys[0] in fields_dict(kind):
        return noun_of(fields_dict(kind)[keys[0]])
    return CALLED.get(keys[-1]) if keys else None


def _renames(kind: Any) -> dict[str, Any]:
    return {a.name: override(rename=key_of(a)) for a in fields(kind) if a.name != key_of(a)}


def _structure_object(kind: Any) -> Callable[[Any, Any], Any]:
    structure = make_dict_structure_fn(kind, converter, **_renames(kind))
    known = {key_of(attribute): attribute for attribute in fields(kind)}
    required = [key for key, attribute in known.items() if attribute.default is NOTHING]

    def checked(value: Any, _kind: Any) -> Any:
        for key in exactly(dict)(value, dict):
            if key not in known:
                raise unknown_field(key, known)
        for key in required:
            if key not in value:
                raise missing_field(known[key])
        return structure(value, kind)

    return checked


def _structure_annotated(kind: Any) -> Callable[[Any, Any], Any]:
    bare, first, *_rest = get_args(kind)
    return first.structure if isinstance(first, Reads) else converter.get_structure_hook(bare)


def missing_field(attribute: "Attribute[Any]") -> MissingField:
    message = _("The field {field} is missing.", field=quoted(key_of(attribute)))
    return MissingField(
        key_of(attribute), f"{message} {_(attribute.metadata['about'])}", is_missing(noun_of(attribute))
    )


def missing(command: Any, field: str) -> MissingField:
    """For a field that a command needs only sometimes."""
    return missing_field(fields_dict(type(command))[field])


def unknown_field(key: object, known: Any) -> InvalidInput:
    hint = did_you_mean(str(key), known) or " " + _("The fields are: {known}.", known=", ".join(known))
    return InvalidInput(
        _("There is no field {field} here.", field=quoted(key)) + (hint if known else ""),
        path=(str(key),),
        plain=_("This does not apply here."),
    )


def repeated_field(key: str) -> InvalidInput:
    return InvalidInput(
        _("The field {field} is given twice.", field=quoted(key)), plain=_("The same thing is given twice.")
    )


converter.register_structure_hook_factory(has, _structure_object)
converter.register_unstructure_hook_factory(
    has,
    lambda kind: make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True, **_renames(kind)),
)
converter.register_structure_hook_factory(generic(Annotated), _structure_annotated)
converter.register_structure_hook(
    Term, lambda value, kind: kind.read(read_name(str(value) if isinstance(value, Term) else value))
)
converter.register_structure_hook(OpenTerm, _read_open_term)
converter.register_unstructure_hook(Term, lambda term: term.value)
converter.register_unstructure_hook(date, date.isoformat)


def read_as(kind: type[T], value: Any, within: str = "") -> T:
    """Structures a person's input, or raises InvalidInput naming the field at fault."""
    try:
        return converter.structure(value, kind)
    except (BaseValidationError, WrongType, InvalidInput) as group:
        path, error = next(_leaves(group, (within,) if within else ()))
    if isinstance(error, _WrongValue):
        error.plain = error.naming(_noun_at(kind, path))
    if isinstance(error, WrongType):
        shown = "null" if error.value is None else quoted(error.value)
        if isinstance(error.value, str):
            shown = _("the text {value}", value=shown)
        error = InvalidInput(
            _("It must be {kind}, not {value}.", kind=_(_TYPES[error.wanted]), value=shown),
            plain=is_not_whole(_noun_at(kind, path)) if error.wanted is int else _("This cannot be read."),
        )
    if not isinstance(error, InvalidInput) or not path:
        raise error
    field = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{quoted(key)[1:-1]}" for key in path)
    raise InvalidInput(
        _("In {field}: {message}", field=field.lstrip("."), message=error.message),
        path=(*path, *error.path),
        plain=error.plain,
    )


def _leaves(error: BaseException, path: Path) -> Iterator[tuple[Path, BaseException]]:
    steps: list[tuple[Exception, str | int]]
    if isinstance(error, ClassValidationError):
        noted, others = error.group_exceptions()
        steps = [(inner, note.name.rstrip("_")) for inner, note in noted]
    elif isinstance(error, IterableValidationError):
        indexed, others = error.group_exceptions()
        steps = [
            (inner, note.index if type(note.index) is int else quoted(note.index)[1:-1])
            for inner, note in indexed
        ]
    else:
        yield path, error
        return
    for inner, step in steps:
        yield from _leaves(inner, (*path, step))
    for other in others:
        yield from _leaves(other, path)


@contextmanager
def at_field(field: str | None = None, /, **by_rule: str) -> Iterator[None]:
    """A block or a decorator. `by_rule` gives the field for a broken rule, and `field` is for the rest.

    An error that knows its field keeps it, and so does an unknown name, which is found by its text.
    """
    try:
        yield
    except KeelbookError as error:
        rule = error.rule if isinstance(error, Refused) else None
        blamed = None if rule == "owed" else by_rule.get(rule or "", field)
        if blamed and not error.path and not isinstance(error, UnknownName):
            error.path = (blamed,)
        raise


@contextmanager
def at_path(*path: str | int) -> Iterator[None]:
    """Whatever is refused in this block concerns the value at `path`, such as one name of a list."""
    try:
        yield
    except KeelbookError as error:
        error.path = path
        raise


@contextmanager
def inside(*path: str | int) -> Iterator[None]:
    """The fields that are blamed in this block belong to the object at `path`."""
    try:
        yield
    except KeelbookError as error:
        if error.path:
            error.path = (*path, *error.path)
        raise
