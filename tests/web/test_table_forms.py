from dataclasses import replace
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from games.engine.teen_patti.rules import KEYS, Rules, party
from games.http.house_rules import house_rules_json
from games.http.new_table_form import NewTableForm
from games.http.table_forms import RulesForm


def sent(before, variants=(), **changes):
    """The form as a browser with no scripts sends it: every field as it was shown, but for `changes`."""
    shown = {field.name: field.value() for field in RulesForm(None, before, variants)}
    data = {name: "" if value is None else value for name, value in (shown | changes).items()}
    form = RulesForm(QueryDict(urlencode(data, doseq=True)), before, variants)
    form.is_valid()
    return form


def test_every_rule_of_the_engine_is_explained():
    assert sorted(rule["key"] for rule in house_rules_json() if rule["help"]) == sorted({*KEYS} - {"recipe"})


@pytest.mark.parametrize("rules", [Rules(10), party(1000), replace(party(5), side_show="off", variant="999")])
def test_a_form_sent_untouched_changes_nothing(rules):
    assert sent(rules).cleaned_data["rules"] == rules


def test_a_preset_and_a_boot_are_enough():
    form = NewTableForm(QueryDict("preset=party&boot=१,०००"))
    assert form.is_valid()
    assert form.cleaned_data["rules"] == party(1000)


def test_a_presets_caps_follow_the_boot():
    assert sent(party(10), boot="50").cleaned_data["rules"] == party(50)


def test_a_rule_changed_by_hand_wins_over_the_preset():
    form = sent(Rules(10), preset="party", pot_limit="1,00,000")
    assert form.cleaned_data["rules"] == replace(party(10), pot_limit=100_000)


def test_a_cap_can_be_emptied_and_a_switch_turned_off():
    form = sent(party(10), preset="own", max_stake=" ", seen_may_show_blind="False")
    assert form.cleaned_data["rules"] == replace(party(10), max_stake=None, seen_may_show_blind=False)


def test_a_cap_under_the_boot_is_refused_at_its_field():
    form = sent(Rules(10), boot="1000", max_stake="500")
    assert "under the boot of 1,000" in form.errors["max_stake"][0]


@pytest.mark.parametrize("boot", ["0", "-5", "2.5", "lots", "9" * 15])
def test_a_senseless_boot_is_told_the_range(boot):
    assert sent(Rules(10), boot=boot).errors["boot"] == ["Type a whole number from 1 to 1,00,00,00,000."]


def test_dealers_choice_needs_something_to_choose_from():
    form = RulesForm(QueryDict("preset=own&boot=10&variant=dealers_choice&variants=muflis"), Rules(10))
    assert "at least two" in form.errors["variants"][0]


def test_dealers_choice_starts_with_a_variation_from_its_list():
    data = QueryDict("preset=own&boot=10&variant=dealers_choice&variants=ak47&variants=muflis")
    form = RulesForm(data, Rules(10))
    assert form.is_valid()
    assert (form.cleaned_data["rules"].variant, form.cleaned_data["variants"]) == (
        "ak47",
        ["ak47", "muflis"],
    )


def test_picking_one_variation_ends_dealers_choice():
    form = sent(Rules(10), ["classic", "muflis"], variant="joker")
    assert (form.cleaned_data["rules"].variant, form.cleaned_data["variants"]) == ("joker", [])
