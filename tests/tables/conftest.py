import pytest

from tests.plays import assert_books_are_sound


@pytest.fixture(autouse=True)
def _audited(db):
    """Whatever a test of the actions does, the books are sound after it."""
    yield
    assert_books_are_sound()
