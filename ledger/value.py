"""How to declare the attrs classes that every start of the program meets."""

from threading import RLock
from typing import TYPE_CHECKING, Any

from attrs import asdict, fields, frozen

__all__ = ["NOT_IN_JSON", "frozen_value"]

NOT_IN_JSON = {"json": False}
"""The metadata of a view's field that its JSON leaves out."""

_building = RLock()


class _Unbuilt:
    """Stands for a class's fields until attrs, cattrs or the first instance asks for them."""

    def __init__(self, cls: type, options: dict[str, Any]) -> None:
        self.cls, self.options, self.begun = cls, options, False

    def __get__(self, _instance: object, _owner: type) -> Any:
        with _building:
            if not self.begun:
                self.begun = True
                # With slots, attrs would make a second class, and the first is already known by name.
                frozen(self.cls, init=True, repr=False, slots=False, **self.options)
            return vars(self.cls)["__attrs_attrs__"]


if TYPE_CHECKING:  # mypy knows an attrs class only by attrs' own decorators.
    from attrs import frozen as frozen_value
else:

    def frozen_value(cls: type, **options: Any) -> type:
        """`attrs.frozen`, put off until the class is used, and with one repr for all such classes.

        attrs compiles code for each class. A sheet imports every kind of fact, and uses a third of them.
        A class that a sheet does not load can use `frozen` itself.
        """

        def first_init(self: Any, *args: Any, **kwargs: Any) -> None:
            with _building:
                fields(cls)
            cls.__init__(self, *args, **kwargs)

        cls.__attrs_attrs__, cls.__init__, cls.__repr__ = _Unbuilt(cls, options), first_init, _repr
        return cls


def _repr(self: Any) -> str:
    shown = (f"{key}={value!r}" for key, value in asdict(self, recurse=False).items())
    return f"{type(self).__name__}({', '.join(shown)})"
