"""The ledger in the admin: read-only."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest

from ledger.models import Entry, Transfer

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    TabularInline = admin.TabularInline[Any, Any]
else:
    ModelAdmin, TabularInline = admin.ModelAdmin, admin.TabularInline


class ReadOnly:
    """For an admin class: nothing can be added, changed or deleted, not even by a superuser."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ListedFilters(ModelAdmin):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column: `?play__contains=` asks after cards, and so for passwords."""
        return lookup in {f"{name}__exact" for name in self.list_filter}


class Listing(ReadOnly, ListedFilters):
    show_full_result_count = False


class EntryInline(ReadOnly, TabularInline):
    model = Entry
    fields = ["account", "owner", "amount", "balance_after"]


@admin.register(Transfer)
class TransferAdmin(Listing):
    list_display = ["id", "created_at", "kind", "cause", "book"]
    list_filter = ["kind"]
    search_fields = ["key__exact"]
    list_select_related = ["book"]
    inlines = [EntryInline]
