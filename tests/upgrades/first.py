"""What every release's fixtures hold: a club, a night, and hands of Teen Patti that are under way."""

from tests.harness import Table, wait_until

SLOW = {"turn_seconds": 300, "pause_seconds": 0}


def found_club(players):
    owner = players[0]
    code = owner.call("POST", "clubs/", name="शुक्रवार")["code"]
    key = owner.call("POST", f"clubs/{code}/invitations/", single_use=False)["key"]
    for player in players[1:]:
        player.call("POST", f"invitations/{key}/")
    owner.call("POST", f"clubs/{code}/grants/", amount=5000)
    return code


def start_night(players, club):
    host = players[0]
    code = host.call("POST", "nights/", name="Diwali", club=club, **SLOW)["code"]
    for player in players:
        player.call("POST", f"nights/{code}/entrants/")
    host.call("POST", f"nights/{code}/controls/", do="start")
    table = wait_until(lambda: host.call("GET", f"nights/{code}/")["you"]["table"])
    return code, Table(table, players, [player.connect(table) for player in players])


def leave_in_mid_hand(table):
    """Returns what the player on turn then knows."""
    for _ in range(2):
        table.play_hand()
    table.on_turn().act("bet")
    view = table.on_turn().act("see")
    return {
        "code": table.code,
        "hand": view["hand"]["id"],
        "pot": view["hand"]["pot"],
        "cards": view["you"]["cards"],
    }


def chips_of(players, club, night):
    """Everyone's chips in each book."""
    members = players[0].call("GET", f"clubs/{club}/members/")["results"]
    standings = players[0].call("GET", f"nights/{night}/standings/")["results"]
    return {
        "site": [player.chips() for player in players],
        "club": {row["name"]: row["chips"] for row in members},
        "night": {row["name"]: row["chips"] for row in standings},
    }
