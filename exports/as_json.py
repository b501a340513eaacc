"""Any view as one JSON document. The keys are the views' field names, in every language."""

import json
from datetime import date
from typing import Any

from attrs import fields, has


def _plain(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if has(type(value)):
        return {a.name: getattr(value, a.name) for a in fields(type(value)) if a.metadata.get("json", True)}
    raise TypeError(f"{type(value).__name__} has no JSON form")


def to_json(view: object) -> str:
    return json.dumps(view, default=_plain, ensure_ascii=False, indent=2)
