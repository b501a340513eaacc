"""Why the system refused, in the reader's language: its own wording is English, or Windows's language."""

import errno

from ledger.text.language import N_, _

_CAUSES = {
    # Windows gives this code for a file that is open in a viewer, too.
    errno.EACCES: N_("access is denied, or another program is using it"),
    errno.EEXIST: N_("a file of that name is in the way"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENAMETOOLONG: N_("the name is too long"),
    errno.ENOENT: N_("there is no such file or folder"),
    errno.ENOSPC: N_("the disk is full"),
    errno.ENOTDIR: N_("a part of the path is not a folder"),
    errno.EROFS: N_("the disk is read-only"),
}


def cause_of(error: OSError) -> str:
    if error.errno in _CAUSES:
        return _(_CAUSES[error.errno])
    if error.errno == errno.EINVAL and error.filename:
        return _("this system does not allow such a name")
    return (error.strerror or str(error)).rstrip(".")
