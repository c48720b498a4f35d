"""Making a report."""

from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits.checks import require_pause
from accounts.limits.rates import REPORTS
from accounts.models import Player
from accounts.refusals import Missing, Refused
from accounts.text import one_line
from games.models import ChatLine, Hand, Presence, Seat, Table
from games.moderation.models import CORRECTION, MAX_TEXT, WAITING, Report
from games.tables.lobby import table_with_code
from ledger.books import site_book
from ledger.models import Book


@transaction.atomic
def file_report(
    reporter: Player,
    reason: str,
    text: str = "",
    *,
    hand: int | None = None,
    player: int | None = None,
    line: int | None = None,
    table: str = "",
    filed_by: Player | None = None,
) -> Report:
    """While the reporter's report of the same thing waits, this one joins it."""
    if [hand, player, line].count(None) != 2:
        raise Refused("bad_report", _("Report one thing: a hand, a player or a chat line."))
    if reason not in Report.Reason.values:
        raise Refused("bad_report", _("Choose a reason."))
    if len(text := one_line(text)) > MAX_TEXT:
        raise Refused("too_long", _("A report has at most %(most)s characters.") % {"most": MAX_TEXT})
    report = Report(reporter=reporter, filed_by=filed_by, reason=reason, text=text)
    if table:
        report.table = table_with_code(table, reporter)
    if hand is not None:
        _aim_at_hand(report, hand)
    elif line is not None:
        _aim_at_line(report, line)
    elif player is not None:
        _aim_at_player(report, player)
    if report.player_id == reporter.pk:
        raise Refused("bad_report", _("You can't report yourself."))
    return _file(report)


@transaction.atomic
def file_correction(reporter: Player, language: str, wrong: str, better: str) -> Report:
    """A better translation goes to the site's own moderators, who can answer it and pass it on."""
    text = f"✗ {wrong} ✓ {better}" if better else wrong
    subject = f"{CORRECTION}{language}:{sha256(text.encode()).hexdigest()[:12]}"
    return _file(Report(reporter=reporter, subject=subject, reason=Report.Reason.OTHER, text=text))


def _file(report: Report) -> Report:
    # Locked, so that two taps make one report and share one rate.
    Player.objects.select_for_update(no_key=True).get(pk=report.reporter_id)
    own = Report.objects.filter(reporter=report.reporter_id)
    if earlier := own.filter(subject=report.subject, state__in=WAITING).first():
        return _join(earlier, report.text)
    if report.filed_by is None:
        require_pause(REPORTS, own, "created_at")
    report.save()
    return report


def players_in(hand: Hand) -> list[int]:
    """Their ids, also while the hand runs."""
    if hand.ended_at is None:
        play = Table.objects.get(pk=hand.table_id).play
        if play and play.id == hand.pk:
            return list(play.players)
    return list(hand.players.order_by("position").values_list("player", flat=True))


def parties_to(report: Report) -> set[int]:
    in_hand = players_in(report.hand) if report.hand else []
    return {report.reporter_id, *in_hand, *([report.player_id] if report.player_id else [])}


def book_of(report: Report | None) -> Book:
    """Where the trouble was."""
    return report.table.book if report and report.table else site_book()


def _aim_at_hand(report: Report, hand_id: int) -> None:
    hand = Hand.objects.filter(pk=hand_id).first()
    if hand is None or not (report.reporter_id in players_in(hand) or _could_watch(report, hand.table_id)):
        raise Missing("no_hand", _("You have no hand with that number."))
    report.subject, report.hand, report.table_id = f"hand:{hand.pk}", hand, hand.table_id


def _aim_at_line(report: Report, line_id: int) -> None:
    line = ChatLine.objects.filter(pk=line_id).first()
    if line is None or not _could_watch(report, line.table_id):
        raise Missing("no_line", _("That chat line is not at a table of yours."))
    report.subject, report.line = f"line:{line.pk}", line
    report.table_id, report.player_id = line.table_id, line.player_id


def _aim_at_player(report: Report, player_id: int) -> None:
    if not Player.objects.filter(pk=player_id, is_bot=False).exists():
        raise Missing("no_player", _("There is no such player."))
    report.subject, report.player_id = f"player:{player_id}", player_id


def _could_watch(report: Report, table_id: int) -> bool:
    there = {"table": table_id, "player": report.reporter_id}
    return (
        report.filed_by is not None
        or report.table_id == table_id
        or Seat.objects.filter(**there).exists()
        or Presence.objects.filter(**there).exists()
    )


def _join(earlier: Report, text: str) -> Report:
    if text not in earlier.text:
        earlier.text = f"{earlier.text} {text}".strip()
        if len(earlier.text) > MAX_TEXT:
            raise Refused("too_long", _("You have reported this already, and there is no room to add that."))
        earlier.save(update_fields=["text"])
    return earlier
