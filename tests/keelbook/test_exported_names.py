from typing import get_args

from attrs import fields, has

import keelbook


def records_in(kind):
    if has(kind):
        yield kind
    for inner in get_args(kind):
        yield from records_in(inner)


def test_every_record_inside_a_public_one_is_public_too():
    public = [getattr(keelbook, name) for name in keelbook.__all__]
    inside = {
        record for kind in filter(has, public) for field in fields(kind) for record in records_in(field.type)
    }
    assert keelbook.OfficerLine in inside
    assert [record for record in inside if record not in public] == []
