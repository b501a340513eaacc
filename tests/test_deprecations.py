"""Using something deprecated fails the tests if our code does it, and not if a library does."""

import subprocess
import sys
import warnings

import pytest

CATEGORIES = pytest.mark.parametrize("category", ["DeprecationWarning", "PendingDeprecationWarning"])
OURS = ["keelbook", "commands.rules", "exports.typeset", "projections.sheet", "ledger.storage.file"]


def warning_in(module, category):
    return f"__name__ = {module!r}; import warnings; warnings.warn('on its way out', {category})"


@CATEGORIES
@pytest.mark.parametrize("module", OURS)
def test_our_deprecation_is_an_error_in_a_test(module, category):
    with pytest.raises(Warning, match="on its way out"):
        exec(warning_in(module, category), {})


@CATEGORIES
def test_a_deprecation_inside_a_library_is_only_a_warning(category):
    with warnings.catch_warnings(record=True) as seen:
        exec(warning_in("ledger_of_another", category), {})
    assert [str(each.message) for each in seen] == ["on its way out"]


@CATEGORIES
@pytest.mark.parametrize(("module", "code"), [("ledger.storage.file", 1), ("ledger_of_another", 0)])
def test_a_process_that_a_test_starts_is_as_strict(module, code, category):
    done = subprocess.run([sys.executable, "-c", warning_in(module, category)], capture_output=True)
    assert (done.returncode, b"on its way out" in done.stderr) == (code, bool(code))
