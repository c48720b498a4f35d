"""Makes this release's fixtures, which every later one must still open."""

import argparse
import gzip
import json
import shutil
from pathlib import Path

import httpx

from teenpatti_site.overview import version
from tests.harness import EmbeddedSite
from tests.harness.clients import seat
from tests.upgrades import newer
from tests.upgrades.first import SLOW, chips_of, found_club, leave_in_mid_hand, start_night
from tests.upgrades.frames import fields_read

RELEASES = Path(__file__).parent / "releases"
FRAMES = Path(__file__).parent / "frames"


def records_of(players):
    """Each finished hand once, as the first of these players who was in it gets it."""
    readers = {
        hand["id"]: player
        for player in reversed(players)
        for hand in player.call("GET", "hands/?game=all")["results"]
    }
    return [reader.call("GET", f"hands/{number}/") for number, reader in sorted(readers.items())]


def make(site, folder):
    players = [site.guest(name) for name in ("प्रिया", "Ravi")]
    club = found_club(players)
    night, nights_table = start_night(players, club)
    tables = [seat(players, **SLOW), seat(players, {"boot": 10, "variant": "joker"}, club=club, **SLOW)]
    hands = [leave_in_mid_hand(table) for table in (*tables, nights_table)]
    schema = httpx.get(f"{site.url}/api/schema/?format=json", timeout=60, trust_env=False).json()
    more = newer.add_to(site)
    records = records_of([players[0], more[0].players[0]])
    facts = {
        "tokens": [player.token for player in players],
        "club": club,
        "night": night,
        "hands": hands,
        "chips": chips_of(players, club, night),
        "waiting": [newer.waiting(table) for table in more],
    }
    site.web.stop()
    site.run("audit")
    facts["kept"] = newer.what_is_kept(site)
    site.sql("VACUUM")
    site.run("backup", site.folder / "site.backup")

    folder.mkdir(exist_ok=True)
    for name, content in {"facts.json": facts, "records.json": records, "openapi.json": schema}.items():
        (folder / name).write_text(json.dumps(content, ensure_ascii=False) + "\n")
    shutil.copyfile(site.folder / "site.backup", folder / "site.backup")
    (folder / "teenpatti.sqlite3.gz").write_bytes(
        gzip.compress((site.data_dir / "teenpatti.sqlite3").read_bytes())
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--again", action="store_true", help="replace them: only before the release is out")
    if not parser.parse_args().again and (RELEASES / version()).exists():
        parser.error(
            f"{version()} has its fixtures. If it is released, raise the version. If not, add --again."
        )
    with EmbeddedSite() as running:
        make(running, RELEASES / version())
    with EmbeddedSite() as running:
        (FRAMES / f"{version()}.txt").write_text("".join(f"{each}\n" for each in fields_read(running)))
    print(f"Wrote {RELEASES / version()}")
