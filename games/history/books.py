"""Whose chips these are: the site's, a club's or a game night's."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from ledger.books import SITE
from ledger.models import Account, Book


class BookName(NamedTuple):
    kind: str  # site, club or night
    code: str | None
    name: str

    @property
    def query(self) -> str:
        """What chooses this book in an address."""
        return f"{self.kind}={self.code}" if self.code else ""


def books_named(ids: Collection[int]) -> dict[int, BookName]:
    return _named(Book.objects.filter(pk__in=ids))


def books_of(player_id: int, night: str = "") -> dict[int, BookName]:
    """Those in which the player has ever had chips, oldest first. Of the ladder's many, only this `night`."""
    books = Book.objects.filter(pk__in=Account.objects.filter(owner=player_id).values("book"))
    return _named(books.filter(Q(night__rung=None) | Q(night__code=night)))


def _named(books: QuerySet[Book]) -> dict[int, BookName]:
    named = {}
    for book in books.select_related("club", "night").order_by("pk"):
        kind = book.key.partition(":")[0]
        owner = getattr(book, kind, None)
        named[book.pk] = BookName(kind, owner and owner.code, book_label(book))
    return named


def is_night(book: Book) -> bool:
    return book.key.startswith("night:")


def book_label(book: Book) -> str:
    if book.key == SITE:
        return _("This site")
    if is_night(book):
        return _("Game night: %(name)s") % {"name": book.night.name}
    return _("Club: %(name)s") % {"name": book.club.name}
