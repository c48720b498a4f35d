import pytest

from tests.plays import assert_books_are_sound


@pytest.fixture
def audited(db):
    yield
    assert_books_are_sound()
