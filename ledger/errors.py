"""Operating errors: each says in plain words what is wrong and where. Anything else is a bug."""

from ledger.streams import is_id
from ledger.text.language import _
from ledger.text.rule_names import citation


class KeelbookError(Exception):
    """Nothing was stored. `line` is the line of the script, or the command's place in a list."""

    def __init__(self, message: str, *, path: tuple[str | int, ...] = (), plain: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        """The field at fault, by keys and indices into the command: ("officers", 3, "rank")."""
        self.plain = plain or message
        """The message for somebody who sees an input, and has never heard of fields, flags or ids."""
        self.line: int | None = None

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        return _("Line {line}: {message}", line=self.line, message=self.message)


class InvalidInput(KeelbookError):
    """The input cannot be read: a broken line, a wrong type, an unknown field or name."""


class MissingField(InvalidInput):
    """The command cannot start without `field`. A terminal or a form can ask for it."""

    def __init__(self, field: str, message: str, plain: str | None = None) -> None:
        super().__init__(message, path=(field,), plain=plain)
        self.field = field


class MissingChoice(InvalidInput):
    """The command needs one of `fields`."""

    def __init__(self, fields: tuple[str, ...], message: str, plain: str | None = None) -> None:
        super().__init__(message, plain=plain)
        self.fields = fields


class UnknownName(InvalidInput):
    """No warband, officer or battle has `name`. A terminal can ask for it again."""

    def __init__(self, name: str, message: str) -> None:
        """A form names things by id, which tells its reader nothing."""
        plain = _("What was chosen is not in the campaign at that point.") if is_id(name) else None
        super().__init__(message, plain=plain)
        self.name = name


class WhoIsWho(InvalidInput):
    """A correction drops an officer who has a career, and brings in others who might be the same man."""

    def __init__(self, entry: int, officer: str, candidates: tuple[str, ...]) -> None:
        super().__init__(
            _(
                "Entry {n} no longer names {name}, who has a part in later entries. Is one of these the same "
                "officer: {names}? Say so in the field who, with was and now; without now, none of them is.",
                n=entry,
                name=officer,
                names=", ".join(candidates),
            ),
            plain=_(
                "Entry {n} no longer names {name}, who has a part in later entries. Is one of these the same "
                "officer: {names}?",
                n=entry,
                name=officer,
                names=", ".join(candidates),
            ),
        )
        self.entry, self.officer, self.candidates = entry, officer, candidates


class Refused(KeelbookError):
    """The move is not allowed. If it is `waivable`, an `override` records it anyway."""

    def __init__(
        self,
        message: str,
        rule: str | None = None,
        *,
        waivable: bool = False,
        path: tuple[str | int, ...] = (),
        plain: str | None = None,
    ) -> None:
        def with_rule(said: str) -> str:
            cited = rule and citation(rule)
            return _("{message} (Rule: {rule}.)", message=said, rule=cited) if cited else said

        super().__init__(with_rule(message), path=path, plain=plain and with_rule(plain))
        self.rule = rule
        self.waivable = waivable


class NotAllowed(KeelbookError):
    """The command is beyond what this player may record."""


class Stale(KeelbookError):
    """The campaign has moved on since the checkpoint that the writer last saw."""


class StorageError(KeelbookError):
    """The file is missing, foreign, newer than this program, locked or cannot be written."""


class Damaged(StorageError):
    """The file is a campaign, but not a sound one. `salvage` saves what it can."""


class BrokenChain(Damaged):
    """The stored history does not match its seals, from `entry` on."""

    def __init__(self, entry: int, advice: str = "") -> None:
        said = _(
            "The history is damaged or was edited at entry {entry}, so no figures are shown from it.",
            entry=entry,
        )
        super().__init__(f"{said} {advice}".rstrip())
        self.entry = entry


def check_recorded(entry: int, last: int) -> None:
    if entry > last:
        raise InvalidInput(_("Entry {n} lies in the future: the last one is {last}.", n=entry, last=last))
