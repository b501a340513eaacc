"""On a host, the files are the operator's. A campaign's pages never name one."""

from flask import has_request_context, request

from keelbook import Damaged, KeelbookError, StorageError
from keelbook.web.context import SITE, site
from ledger.text.language import _


def unreadable() -> StorageError:
    return StorageError(_("This campaign's file cannot be read just now. Tell whoever runs this server."))


def without_server_paths(error: KeelbookError) -> KeelbookError:
    """The error as a reader may see it. On the laptop, and for the operator, that is the error itself."""
    if not (has_request_context() and SITE in request.environ):
        return error
    if isinstance(error, Damaged):
        return unreadable()
    if isinstance(error, StorageError) and str(site().campaign.path.parent) in error.plain:
        return StorageError(
            _("The server could not read or write this campaign's files. Try again, or tell whoever runs it.")
        )
    return error
