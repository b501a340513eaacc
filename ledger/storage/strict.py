"""A cattrs converter that takes a value only as the type that it is.

The stock one turns "false" into True, 2.9 into 2, null into "None" and "abc" into three letters.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, get_args, get_origin

from cattrs import Converter
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory


class WrongType(Exception):
    def __init__(self, wanted: type, value: object) -> None:
        self.wanted = wanted
        self.value = value


def exactly(wanted: type) -> Callable[[Any, Any], Any]:
    def structure(value: Any, _type: Any) -> Any:
        if type(value) is not wanted:
            raise WrongType(wanted, value)
        return value

    return structure


def generic(origin: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


def _only_from(wanted: type, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def structure(value: Any, kind: Any) -> Any:
        if not isinstance(value, (list, tuple) if wanted is list else wanted):
            raise WrongType(wanted, value)
        return hook(value, kind)

    return structure


def strict_converter(*, detailed: bool) -> Converter:
    """`detailed` errors say which field is wrong, at a price in speed."""
    converter = Converter(
        forbid_extra_keys=True,
        omit_if_default=True,
        detailed_validation=detailed,
        unstruct_collection_overrides={tuple: list},
    )
    for primitive in (str, int, bool):
        converter.register_structure_hook(primitive, exactly(primitive))
    # Without its own hook, an enum of strings would count as a str.
    converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))

    def sequence(kind: Any) -> Callable[[Any, Any], Any]:
        members = get_args(kind)
        if members[-1] is ...:
            return _only_from(list, homogenous_tuple_structure_factory(kind, converter))
        hooks = [(converter.get_structure_hook(member), member) for member in members]
        return _only_from(
            list, lambda values, _: tuple([hook(v, t) for (hook, t), v in zip(hooks, values, strict=True)])
        )

    converter.register_structure_hook_factory(generic(tuple), sequence)
    # Not converter.gen_structure_mapping: it also registers its unchecked hook, which wins from then on.
    converter.register_structure_hook_factory(
        generic(dict), lambda kind: _only_from(dict, mapping_structure_factory(kind, converter))
    )
    return converter
