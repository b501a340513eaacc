"""The base of the attrs classes that every start of the program has to build."""

from attrs import asdict

NOT_IN_JSON = {"json": False}
"""The metadata of a view's field that its JSON leaves out."""


class Value:
    """Use it with `repr=False`: attrs takes longer to generate a repr than all the rest of a class."""

    __slots__ = ()

    def __repr__(self) -> str:
        fields = asdict(self, recurse=False)  # type: ignore[arg-type]
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in fields.items())})"
