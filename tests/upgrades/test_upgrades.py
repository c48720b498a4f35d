"""What each release left behind still opens, plays on, audits and verifies; and the API only grows."""

import copy
import gzip
import json

import pytest
from django.core.management import call_command

from teenpatti_site.overview import version
from tests.harness import Player, Table
from tests.upgrades.contract import changes, losses
from tests.upgrades.first import chips_of
from tests.upgrades.frames import fields_read
from tests.upgrades.make import FRAMES, RELEASES, records_of
from tests.upgrades.newer import what_is_kept
from tests.upgrades.playing import move, play_out

ALL = sorted(RELEASES.glob("*"))
each_release = pytest.mark.parametrize("release", ALL, ids=lambda folder: folder.name)
# The oldest passes through every migration. The later ones hold more, and take longer.
each_release_at_length = pytest.mark.parametrize(
    "release", [pytest.param(each, id=each.name, marks=[pytest.mark.long] * (each != ALL[0])) for each in ALL]
)


def read(path):
    return json.loads(path.read_text())


def reopen(site, code, tokens):
    players = [Player(site.url, token) for token in tokens]
    site.players += players
    return Table(code, players, [player.connect(code) for player in players])


def finish_the_newer_games(site, waiting):
    """Returns a player who was in all of them."""
    tables = [reopen(site, each["code"], each["tokens"]) for each in waiting]
    for table, before in zip(tables, waiting, strict=True):
        assert list(changes(before["views"], [socket.state for socket in table.sockets])) == []
    knockout, *others = tables
    (climber,) = knockout.sockets
    move(climber)
    turn = climber.state["hand"]["id"], climber.state["hand"]["turn"]
    for table in others:
        play_out(table)
    climber.wait_state(lambda state: (state["hand"]["id"], state["hand"]["turn"]) > turn)
    return knockout.players[0]


def play_on(site, release):
    facts = read(release / "facts.json")
    if "kept" in facts:
        site.run("migrate")
        assert list(changes(facts["kept"], what_is_kept(site))) == []
    site.start()
    players = [Player(site.url, token) for token in facts["tokens"]]
    site.players += players
    readers = [players[0]]
    if "waiting" in facts:
        readers.append(finish_the_newer_games(site, facts["waiting"]))
    assert chips_of(players, facts["club"], facts["night"]) == facts["chips"]
    for hand in facts["hands"]:
        table = reopen(site, hand["code"], facts["tokens"])
        view = table.on_turn().state
        assert (view["hand"]["pot"], view["you"]["cards"]) == (hand["pot"], hand["cards"])
        assert table.play_hand() == hand["hand"]
        assert table.play_hand() > hand["hand"]
    site.run("audit")

    old = {record["id"]: record for record in read(release / "records.json")}
    records = {record["id"]: record for record in records_of(readers)}
    assert list(changes(old, records)) == []
    assert len(records) >= len(old) + 2 * len(facts["hands"]) + len(facts.get("waiting", [])[1:])
    (site.folder / "records.json").write_text(json.dumps(list(records.values())))
    call_command("verify", site.folder / "records.json")


def test_this_release_has_its_fixtures():
    assert (RELEASES / version()).is_dir(), "Run `python -m tests.upgrades.make`."


@each_release_at_length
def test_its_database_opens_and_plays_on(release, make_site):
    site = make_site(start=False)
    site.data_dir.mkdir()
    database = gzip.decompress((release / "teenpatti.sqlite3.gz").read_bytes())
    (site.data_dir / "teenpatti.sqlite3").write_bytes(database)
    play_on(site, release)


@each_release_at_length
@pytest.mark.parametrize("options", [{}, {"hosted": True, "webs": 1}], ids=["sqlite", "postgres"])
def test_its_backup_restores_and_plays_on_with_its_clients(release, make_site, options):
    """A restore builds the release's own tables and migrates them, as an upgrade in place does."""
    site = make_site(start=False, **options)
    site.run("restore", release / "site.backup")
    play_on(site, release)
    assert set((FRAMES / f"{release.name}.txt").read_text().splitlines()) - set(fields_read(site)) == set()


@each_release
@pytest.mark.parametrize("command", ["replay", "verify"])
def test_its_records_still_pass(release, make_site, command):
    assert make_site(start=False).run(command, release / "records.json").stdout


@each_release
def test_the_api_only_grows(release, client):
    today = client.get("/api/schema/?format=json").json()
    assert list(losses(read(release / "openapi.json"), today)) == []


CUTS = {
    "GET /api/v1/wallet/ is gone": lambda api, shapes: api["paths"].pop("/api/v1/wallet/"),
    ".balance is gone": lambda api, shapes: shapes("balance")["properties"].pop("balance"),
    ".token has another type": lambda api, shapes: shapes("token")["properties"].update(
        token={"type": "integer"}
    ),
    ".pin is now required": lambda api, shapes: shapes("buy_in")["required"].append("pin"),
    ".buy_in takes fewer values": lambda api, shapes: shapes("buy_in")["properties"]["buy_in"].update(
        maximum=9
    ),
}


@pytest.mark.parametrize("loss", CUTS)
def test_each_kind_of_loss_is_noticed(loss):
    old = read(ALL[0] / "openapi.json")
    new = copy.deepcopy(old)

    def shape_with(field):
        return next(
            each for each in new["components"]["schemas"].values() if field in each.get("required", [])
        )

    CUTS[loss](new, shape_with)
    assert any(line.endswith(loss) for line in losses(old, new))


def test_stored_data_may_gain_a_key_but_not_lose_or_change_one():
    old = {"pot": 20, "players": [{"cards": ["AS"]}], "gone": None}
    assert list(changes(old, {**old, "new": 1})) == []
    assert list(changes(old, {"pot": 30, "players": [{"cards": []}]})) == [
        ".pot was 20, and is 30",
        ".players[0].cards was ['AS'], and is []",
        ".gone is gone",
    ]
