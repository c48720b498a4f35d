"""The guided game's set hands: who holds what, who does what, and what the guide says about it."""

from typing import NamedTuple

from django.utils.translation import gettext_noop as _

YOU, LEFT, RIGHT = range(3)
BOOT, STACK = 10, 1000
BOTS = {"left": "Koel", "right": "Laddu"}


class Move(NamedTuple):
    """An action for the engine. The learner's own waits for them, and `says` why it is the one to take."""

    player: int
    type: str
    amount: int | None = None
    says: str = ""


class Pause(NamedTuple):
    """The table stands still until the learner has read this, and goes on or `opens` a sheet."""

    says: str
    button: str = _("Next")
    opens: str = ""


class Lesson(NamedTuple):
    title: str
    cards: tuple[str, str, str]
    steps: tuple[Move | Pause, ...]


_NEXT_HAND = _("Next hand")
_LOOK = Move(YOU, "see", says=_("Look at your cards before you pay."))

WELCOME = (
    Pause(
        _("Learn in four short hands. The cards are set, the chips are for practice, and there is no clock.")
    ),
    Pause(
        _("Everyone pays a boot into the pot, and gets three cards. The best hand left takes the pot."),
        _("Deal the cards"),
    ),
)

# The deal goes round as at any table, and starts on the learner's right.
LESSONS = (
    Lesson(
        _("Blind, seen and the show"),
        ("KS KH 4D", "8C 5D 3S", "AD JC 6S"),
        (
            Move(YOU, "bet", 10, _("You are blind until you look at your cards. To stay in, pay the stake.")),
            Move(LEFT, "bet", 10),
            Move(RIGHT, "see"),
            Move(RIGHT, "bet", 20),
            Move(
                YOU, "see", says=_("%(right)s has looked, and is seen. A seen player pays twice the stake.")
            ),
            Move(
                YOU, "bet", 20, _("A pair of kings is worth playing. A seen player's bet is called a chaal.")
            ),
            Move(LEFT, "see"),
            Move(LEFT, "pack"),
            Move(RIGHT, "bet", 20),
            Move(
                YOU,
                "show",
                says=_("When two are left, you can pay for a show. The better hand takes the pot."),
            ),
            Pause(
                _("Your pair beats a high card. There are six kinds of hand in all."),
                _("Hand ranking"),
                opens="ranking",
            ),
            Pause(_("The cards in the top bar bring that ranking back, at every table."), _NEXT_HAND),
        ),
    ),
    Lesson(
        _("When to pack"),
        ("9D 5C 2H", "KC 9C 4C", "AS AH 7D"),
        (
            Move(LEFT, "see"),
            Move(LEFT, "bet", 40),
            Move(RIGHT, "see"),
            Move(RIGHT, "bet", 40),
            Move(YOU, "see", says=_("%(left)s has doubled the stake for everyone. Looking costs nothing.")),
            Move(YOU, "pack", says=_("This is only a high card, and a low one. Pack, and you pay no more.")),
            Move(LEFT, "show"),
            Pause(
                _("Three of one suit are a colour, which beats any pair. You lost only the boot."), _NEXT_HAND
            ),
        ),
    ),
    Lesson(
        _("The side show"),
        ("9C 8D 7S", "JS JD 3C", "AH TH 5H"),
        (
            Move(RIGHT, "see"),
            Move(RIGHT, "bet", 20),
            _LOOK,
            Move(
                YOU, "bet", 40, _("Three in a row are a sequence, a strong hand. Make the others pay more.")
            ),
            Move(LEFT, "see"),
            Move(LEFT, "bet", 40),
            Move(RIGHT, "bet", 40),
            Move(
                YOU,
                "side_show",
                says=_("All three are seen. You can ask the player before you to compare cards in private."),
            ),
            Move(RIGHT, "accept"),
            Pause(_("A sequence beats a colour, so %(right)s is out. Only you two saw the cards.")),
            Move(LEFT, "pack"),
            Pause(_("The last player left takes the pot, and shows nothing."), _NEXT_HAND),
        ),
    ),
    Lesson(
        _("The best hands"),
        ("7S 7H 7C", "QD QC 2S", "JH TH 9H"),
        (
            _LOOK,
            Move(
                YOU,
                "bet",
                20,
                _("Three of one rank are a trail, the best kind. A small bet keeps the others in."),
            ),
            Move(LEFT, "see"),
            Move(LEFT, "bet", 20),
            Move(RIGHT, "see"),
            Move(RIGHT, "bet", 40),
            Move(YOU, "bet", 80, _("%(right)s has raised. With a trail, you can raise again.")),
            Move(LEFT, "side_show"),
            Move(
                YOU,
                "accept",
                says=_("%(left)s asks you for a side show. You may refuse, but you have little to fear."),
            ),
            Move(RIGHT, "show"),
            Pause(
                _("A run in one suit is a pure sequence, and only a trail beats it. You are ready to play!"),
                _("Finish"),
                opens="onward",
            ),
        ),
    ),
)
