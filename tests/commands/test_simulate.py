import json
import re

import pytest
from django.core.management import CommandError, call_command


def test_a_seed_gives_the_same_scores_each_with_its_interval(capsys):
    outputs = []
    for seed in ("1", "1", "2"):
        call_command("simulate", "hard", "easy", "--hands", "200", "--seed", seed)
        outputs.append(capsys.readouterr().out.splitlines()[2:])
    assert outputs[0] == outputs[1] != outputs[2]
    rate, low, high = map(float, re.fullmatch(r"hard +(\S+) +(\S+) to (\S+)", outputs[0][0]).groups())
    assert low < rate < high


def test_too_few_hands_get_no_interval(capsys):
    call_command("simulate", "--hands", "1")
    assert "needs 90 hands" in capsys.readouterr().out


def test_the_records_that_it_writes_replay_under_the_rules_asked_for(tmp_path, capsys):
    path = tmp_path / "hands.jsonl"
    options = ["--preset", "party", "--variant", "joker", "--rules", '{"boot": 5, "side_show": "off"}']
    call_command("simulate", "--hands", "50", "--records", str(path), *options)
    rules = json.loads(path.read_text().splitlines()[0])["rules"]
    assert (rules["variant"], rules["side_show"], rules["max_stake"]) == ("joker", "off", 320)
    call_command("replay", str(path), "--json")
    assert capsys.readouterr().out.count('"ok": true') == 50


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["hard"], "2 to 17 players"),
        (["hard"] * 14 + ["--variant", "best_of_four"], "2 to 13 players"),
        (["hard", "wizard"], "no player called 'wizard'"),
        (["--hands", "0"], "at least 1"),
        (["--stack", "1"], "--stack is from 2"),
        (["--boot", "0"], "boot is a whole number"),
        (["--rules", "{"], "isn't valid JSON"),
        (["--rules", "[]"], "is an object"),
        (["--rules", '{"sideshow": "off"}'], 'Did you mean "side_show"'),
        (["--records", "."], "Can't write"),
    ],
)
def test_bad_options_are_refused_with_the_reason(arguments, words):
    with pytest.raises(CommandError, match=words):
        call_command("simulate", *arguments)
