"""The names that the site gives out itself, and that no person may wear."""

from accounts.characters import CHARACTERS
from accounts.text import name_key

NAMELESS = "Deleted player"
# Birds, spices and sweets, so that no bot is taken for a person. There is one for every seat.
BOT_NAMES = (
    "Bulbul", "Koel", "Myna", "Tota", "Hansa", "Cheel", "Elaichi", "Kesar", "Mirchi",
    "Imli", "Pudina", "Laddu", "Jalebi", "Barfi", "Peda", "Kulfi", "Gujiya",
)  # fmt: skip
RESERVED_KEYS = frozenset(map(name_key, (NAMELESS, *BOT_NAMES, *CHARACTERS)))
