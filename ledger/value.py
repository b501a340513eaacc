"""How to declare the attrs classes that every start of the program has to build."""

from typing import TYPE_CHECKING, Any

from attrs import asdict, frozen

__all__ = ["NOT_IN_JSON", "frozen_value"]

NOT_IN_JSON = {"json": False}
"""The metadata of a view's field that its JSON leaves out."""

if TYPE_CHECKING:  # mypy knows an attrs class only by attrs' own decorators.
    from attrs import frozen as frozen_value
else:

    def frozen_value(cls: type, **options: Any) -> type:
        """`attrs.frozen`, with one repr shared by all such classes.

        attrs would compile a repr for each, which is a tenth of the work of showing a sheet.
        A class that a sheet does not load can use `frozen` itself.
        """
        cls.__repr__ = _repr
        return frozen(cls, repr=False, **options)


def _repr(self: Any) -> str:
    fields = asdict(self, recurse=False)
    return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in fields.items())})"
