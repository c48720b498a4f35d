"""The bots of game nights. Each keeps its name, its face and its style wherever it is met."""

from django.utils.translation import gettext_lazy as _

# What players are told of each. games/bots/styles.py makes it true.
STYLES = {
    "cautious": (_("Cautious"), _("Looks at once, and plays only good cards.")),
    "bold": (_("Bold"), _("Raises whenever it bets.")),
    "blind": (_("Always blind"), _("Never looks at its cards.")),
    "bluffer": (_("Bluffer"), _("Raises with bad cards, and bets softly with good ones.")),
    "sharp": (_("Sharp"), _("Has no habit that gives it away.")),
}
# By name: birds, spices and sweets, like the other bots.
CHARACTERS = {
    "Kabootar": "cautious",
    "Baaz": "bold",
    "Ullu": "blind",
    "Kauwa": "bluffer",
    "Saunf": "cautious",
    "Adrak": "bold",
    "Rasgulla": "blind",
    "Imarti": "bluffer",
    "Bagula": "sharp",
    "Laung": "sharp",
    "Saras": "sharp",
    "Kalonji": "sharp",
}
FACES = {name: f"bots/{name.lower()}" for name in CHARACTERS}
