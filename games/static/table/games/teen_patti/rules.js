// The rules in force, in the words that the page brings for each variation and house rule.

import { chips, gettext, interpolate } from "../../../site/text.js";
import { timeRow } from "../../words.js";
import { keyOf, nameOf } from "./variation.js";

/** @type {Table.Game["describe"]} */
export function describe(rules, table, { variants, house_rules }) {
  const name = nameOf(keyOf(rules), variants);
  const rule =
    variants[rules.variant]?.rule || gettext("Tap its name above the seats for the rule and a picture.");
  const rows = [
    [gettext("Boot"), chips(rules.boot), gettext("Everyone pays this into the pot before the deal.")],
    [gettext("Game"), name, rule],
  ];
  if (table.variants.length) {
    const names = table.variants.map((key) => nameOf(key, variants)).join(", ");
    rows.push(
      table.goes_round
        ? [gettext("Lineup"), names, gettext("These go round by themselves, one for each hand.")]
        : [gettext("Dealer's choice"), names, gettext("The dealer picks each hand's game from these.")],
    );
  }
  for (const { key, label, help, choices } of house_rules) {
    if (key === "boot" || key === "variant" || !(key in rules)) continue;
    const value = rules[key];
    if (value === undefined) continue;
    const chosen = choices?.find(
      (choice) => String(choice.value).toLowerCase() === String(value).toLowerCase(),
    );
    const plain =
      typeof value === "boolean" ? (value ? gettext("Yes") : gettext("No")) : chips(Number(value));
    rows.push([label, chosen?.label ?? (value === null ? gettext("No limit") : plain), help]);
  }
  const bank = gettext("Then a time bank of up to %(seconds)s s runs. When that is gone, you pack.");
  const after = table.time_bank_seconds
    ? interpolate(bank, { seconds: table.time_bank_seconds })
    : gettext("Then you pack.");
  const title = interpolate(gettext("Boot %(boot)s · %(variant)s"), {
    boot: chips(rules.boot),
    variant: name,
  });
  return { title, rows: [...rows, timeRow(gettext("Time for a turn"), table, after)] };
}
