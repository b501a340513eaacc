"""The earlier place of `effect_of`."""

from keelbook.web.forms.reviewing import effect_of

__all__ = ["effect_of"]
