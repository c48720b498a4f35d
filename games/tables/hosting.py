"""Opening a table, and the host's controls."""

import math
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import who_may_join
from accounts.access import require_good_standing
from accounts.clubs.models import Club, Member
from accounts.clubs.rights import hold_club, member_of, require_admin
from accounts.limits.checks import spend
from accounts.limits.rates import MOST_UNPLAYED_TABLES, TABLES
from accounts.models import Player
from accounts.refusals import Conflict, Forbidden, Refused
from games.engine.catalog import DEFAULT_GAME, GAMES, default_rules
from games.engine.game import Game, GameRules
from games.models import Table, Visitor
from games.models.state import Coming
from games.notices import tables as notices
from games.tables import capacity
from games.tables.clock.untimed import set_untimed
from games.tables.commit import editing
from games.tables.lock import Held
from games.tables.news import announce_lists
from games.tables.offered import require_offered, settings_for
from games.tables.seats.absence import drop_the_absent
from games.tables.seats.between_hands import change_seats
from games.tables.seats.own_seat import require_open
from games.tables.settings import RANGES, check_ranges, clean_title, clean_voice_link, fit_rules
from ledger.books import open_branch, site_book


@transaction.atomic
def open_table(
    host: Player,
    rules: GameRules | None = None,
    *,
    club: Club | None = None,
    name: str = "",
    listed: bool = False,
    untimed: bool = False,
    variants: Sequence[str] = (),
    goes_round: bool = False,
    game: str = DEFAULT_GAME,
    **numbers: int | None,
) -> Table:
    """A club's table is for its members, with the club's rules unless one of its admins gives others.

    `game` counts only where no `rules` name one. `numbers` are those of `settings.RANGES`.
    """
    capacity.require_room()
    require_good_standing(host)
    who_may_join.require_entry(host, listed=listed)
    played = GAMES[rules.game if rules else game]
    require_offered(played.key)
    chosen = settings_for(played.key, numbers)
    check_ranges(RANGES, chosen)
    seats = chosen.pop("seats")
    if club:
        member = hold_club(club, host)
        if listed:
            raise Refused("club_table", _("A club's table is listed only in its club."))
        if played.has_bank:
            rules = _against_the_club(member, played, rules)
        elif rules or variants:
            require_admin(member)
        else:
            variants, goes_round = member.club.variants, member.club.goes_round
        rules = rules or default_rules(member.club.rules)
    if rules is None:
        raise Refused("bad_rules", _("The rules need a boot."))
    rules, variants = fit_rules(rules, variants, seats)
    _require_room_for_a_table(host)
    book_id = club.book_id if club else site_book().pk
    table = Table.objects.create(
        book_id=book_id,
        bank=open_branch(book_id) if played.has_bank else None,
        club=club,
        host=host,
        name=clean_title(name),
        game=rules.game,
        rules=rules,
        variants=variants,
        goes_round=goes_round,
        seat_count=seats,
        listed=listed,
        untimed=untimed,
        coming=Coming(),
        **chosen,
    )
    announce_lists([table])
    if club:
        notices.opened(table, club, host)
    return table


def _against_the_club(member: Member, game: Game[Any], rules: GameRules | None) -> GameRules:
    """The bank is the club's source, so its admins say whether it plays, and for more than the usual."""
    if not member.club.house_games:
        raise Forbidden("no_house_games", _("This club's admins haven't allowed games against the house."))
    step = game.boot_step
    usual = game.read_rules({"boot": step * math.ceil(member.club.rules["boot"] / step)})
    if rules not in (None, usual):
        require_admin(member)
    return rules or usual


def _require_room_for_a_table(host: Player) -> None:
    unplayed = Table.objects.filter(host=host, closing=False, play=None)
    if settings.RATE_LIMITS and unplayed.count() >= MOST_UNPLAYED_TABLES:
        text = _("You host %(most)s tables at which nobody has played. Use one of those, or close one.")
        raise Conflict("too_many_tables", text % {"most": MOST_UNPLAYED_TABLES})
    spend(TABLES, host.pk)


def require_host(held: Held, player: Player) -> None:
    require_good_standing(player)
    if held.table.host_id != player.pk:
        drop_the_absent(held)  # the clock looks only between hands
    if held.table.host_id != player.pk:
        raise Forbidden("not_host", _("Only the table's host can do this."))


def change_rules(
    table: Table,
    host: Player,
    rules: GameRules | None = None,
    variants: Sequence[str] | None = None,
    goes_round: bool | None = None,
) -> None:
    """A hand that runs or is committed keeps its rules. The others then sit out until they agree."""
    with editing(table.pk) as held:
        require_host(held, host)
        table = held.table
        require_open(table)
        old_rules, old_variants, went_round = table.rules, table.variants, table.goes_round
        if table.club:
            require_admin(member_of(table.club, host.pk))
        variants = old_variants if variants is None else variants
        table.rules, table.variants = fit_rules(rules or old_rules, variants, table.seat_count)
        table.goes_round = went_round if goes_round is None else goes_round
        if table.variants and table.variants == old_variants:
            table.rules = table.rules.with_variant(old_rules.variant_key)  # that is the dealer's to choose
        if (table.rules, table.variants, table.goes_round) == (old_rules, old_variants, went_round):
            return
        table.rules_version += 1
        held.changed = True
        for seat in held.seats:
            if seat.bot_level or seat.player_id == host.pk:
                held.update(seat, agreed_version=table.rules_version)
        if not table.coming.terms:
            # The pause starts again, so that the others have time to agree before the next deal.
            table.coming = Coming(shuffle=table.coming.shuffle)
        change_seats(held)


def set_switches(table: Table, host: Player, **switches: bool) -> None:
    """`paused`, `locked`, `watchers` and `untimed`."""
    assert switches.keys() <= {"paused", "locked", "watchers", "untimed"}
    with editing(table.pk) as held:
        require_host(held, host)
        if "untimed" in switches:
            set_untimed(held, switches.pop("untimed"))
        for name, value in switches.items():
            setattr(held.table, name, value)
        held.changed = True


def pin_voice_link(table: Table, host: Player, link: str) -> None:
    with editing(table.pk) as held:
        require_host(held, host)
        held.table.voice_link, held.changed = clean_voice_link(link), True


def pass_host(table: Table, host: Player, successor_id: int) -> None:
    with editing(table.pk) as held:
        require_host(held, host)
        seat = held.seat_of(successor_id)
        if seat is None or seat.bot_level:
            raise Conflict("not_seated", _("The new host must be a person who sits at this table."))
        held.table.host = seat.player
        held.changed = True


def remove_from_seat(table: Table, host: Player, number: int) -> None:
    """They play the running hand out first, or a host could take any pot."""
    with editing(table.pk) as held:
        require_host(held, host)
        seat = held.seat_numbered(number)
        if seat.player_id == host.pk:
            raise Conflict("own_seat", _("To give up your own seat, leave the table."))
        held.update(seat, removed=True)
        if not seat.bot_level:
            held.remember(Visitor(player=seat.player, role=Visitor.Role.BARRED))
        change_seats(held)


def remove_from_waiting_list(table: Table, host: Player, player_id: int) -> None:
    with editing(table.pk) as held:
        require_host(held, host)
        if held.visitor(player_id, Visitor.Role.WAITING):
            held.forget(player_id)


def close_table(table: Table, host: Player) -> None:
    with editing(table.pk) as held:
        if not held.table.closing:
            require_host(held, host)
            close_after_hand(held)


def close_after_hand(held: Held) -> None:
    held.table.closing = held.changed = True
    change_seats(held)
