"""The call that takes in another copy of the campaign."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keelbook.calls import Calls

if TYPE_CHECKING:
    from commands.merging.views import Merge


class Merging(Calls):
    def merge(
        self,
        other: str | os.PathLike[str],
        *,
        dry_run: bool = False,
        decide: Mapping[str, str] | None = None,
        prefer: str | Sequence[str] = (),
        by: str | None = None,
        expect: str | None = None,
        name: str | None = None,
        by_link: bool = False,
    ) -> Merge:
        """Records what a file or an archive of this campaign holds since the two parted, all or none.

        `other` may also be a text file with letters.
        If something is in question, a dry run lists it and a real one raises MergeInQuestion. `decide` gives
        a choice by question id; any other question takes the first choice in `prefer` that it allows.
        `name` is what the log calls the other copy, if not its file's name.
        `by_link` is as in `apply`, and marks only the merge's own entries.
        """
        from keelbook.merging import merge

        return merge(
            self._connection,
            Path(other),
            name=name or Path(other).name or str(other),
            dry_run=dry_run,
            decide=decide or {},
            prefer=(prefer,) if isinstance(prefer, str) else prefer,
            by=by,
            expect=expect,
            by_link=by_link,
        )
