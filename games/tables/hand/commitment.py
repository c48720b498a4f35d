"""Binding the site to a shuffle, to the terms of the deal, and to the seeds on offer."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.cards import PACK
from games.engine.proof import Seed, Shuffle, commit
from games.models import Seat
from games.models.state import SeedOffer, seconds_for_seeds
from games.tables.hand.line_up import commitment_stands, seats_to_deal, terms_for
from games.tables.lock import Held

# Of their usual time, what the seeds must have left. A clock that is only a little late moves no deal.
LEAST_SHARE = 0.75


def shuffled_pack() -> list[str]:
    # Sorting by 128 random bits each is as fair as Fisher-Yates, with one system call instead of 52.
    noise = secrets.token_bytes(16 * len(PACK))
    return [card for _, card in sorted((noise[16 * i : 16 * i + 16], card) for i, card in enumerate(PACK))]


def commit_if_due(held: Held) -> bool:
    table, coming, pause = held.table, held.table.coming, held.table.pause_seconds
    commit_at, deal_at = coming.commit_at(pause), coming.deal_at(pause)
    if not held.may_deal or commit_at is None or deal_at is None or held.now < commit_at or table.running:
        return False
    if commitment_stands(held):
        return False
    seats = seats_to_deal(held)
    offers = _offers_from(held, seats) if pause else {}
    if offers or coming.shuffle:
        # The clock may be late, or the dealer slow to choose. The seeds get their time all the same,
        # and browsers that noted a fallen commitment hear of the new one, or they would warn of a swap.
        deal_at = max(deal_at, held.now + seconds_for_seeds(pause) * LEAST_SHARE)
    if deal_at <= held.now:
        return False  # the deal commits for itself
    table.coming = replace(
        coming, since=deal_at - pause, choosing=False, shuffle=new_shuffle(held, seats, offers)
    )
    held.changed = True
    return True


def _offers_from(held: Held, seats: Sequence[Seat]) -> dict[int, SeedOffer]:
    fresh = {offer.player: offer for offer in held.table.seeds if not offer.commitment}
    return {seat.number: fresh[seat.player_id] for seat in seats if seat.player_id in fresh}


def new_shuffle(held: Held, seats: Sequence[Seat], offers: dict[int, SeedOffer]) -> Shuffle:
    """Seeds that an earlier commitment listed go with it: some of them are known by now."""
    table, seeds = held.table, [Seed(number, offer.hash) for number, offer in offers.items()]
    shuffle = commit(shuffled_pack(), secrets.token_hex(16), seeds, terms_for(held, seats).text())
    table.seeds = tuple(
        offer._replace(commitment=shuffle.commitment) if offer in offers.values() else offer
        for offer in table.seeds
        if not offer.commitment
    )
    return shuffle


def with_seeds(held: Held, shuffle: Shuffle) -> Shuffle:
    """The seeds that this shuffle lists are used up, revealed or not."""
    table = held.table
    revealed = {each.hash: each.seed or None for each in table.seeds if each.commitment == shuffle.commitment}
    table.seeds = tuple(each for each in table.seeds if not each.commitment)
    seeds = (seed._replace(seed=seed.seed or revealed.get(seed.hash)) for seed in shuffle.seeds)
    return shuffle._replace(seeds=tuple(seeds))
