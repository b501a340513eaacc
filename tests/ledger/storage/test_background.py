import pytest

from ledger.storage.background import in_background


def test_any_failure_on_the_thread_is_raised_and_never_taken_for_the_end():
    def steps():
        yield 1
        raise MemoryError

    with in_background(steps()) as results:
        assert next(results) == 1
        with pytest.raises(MemoryError):
            next(results)
