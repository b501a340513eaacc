"""The earlier name of `forms.submit`."""

from keelbook.web.forms import AT_THE_END
from keelbook.web.forms import submit as record

__all__ = ["AT_THE_END", "record"]
