"""The frames that a client may send, and the answers to them."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.engine.catalog import GAMES
from games.engine.game import Json
from ledger.rows import LARGEST_ID

MAX_ID = 64
Id = Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_ID, pattern=r"^[^\x00]*$")]
Hex = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
Seed = Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z]{1,64}\Z")]

DETAILS = {name: kind for game in GAMES.values() for name, kind in game.action_details.items()}
# An offer from the view may be sent back as it came, so its limits are allowed here, and mean nothing.
_OPTIONAL = {**dict.fromkeys(("amount", "min", "max", "step"), int), **DETAILS}
# Details are logged as sent. One that the database refused would pass for an outage, and win its sender time.
_OPTIONAL |= {name: Id for name, kind in DETAILS.items() if kind is str}
_OPTIONAL |= dict.fromkeys(("positions", "places"), list[int])

if TYPE_CHECKING:
    Chosen = Any
else:
    Chosen = msgspec.defstruct(
        "Chosen",
        [("type", str), *((name, kind | None, None) for name, kind in _OPTIONAL.items())],
        forbid_unknown_fields=True,
    )


# A frame that names a player or a winner is refused, not quietly played for its sender.
class Act(msgspec.Struct, tag="act", forbid_unknown_fields=True):
    id: Id
    hand: int
    action: Chosen
    turn: int | None = None

    @property
    def details(self) -> Json | None:
        return {name: value for name in DETAILS if (value := getattr(self.action, name)) is not None} or None


class Ping(msgspec.Struct, tag="ping"):
    pass


class Log(msgspec.Struct, tag="log"):
    pass


class Hint(msgspec.Struct, tag="hint"):
    advice: bool = False  # also for unseen cards, when the answer has no odds


class Proof(msgspec.Struct, tag="proof"):
    pass


class SeedHash(msgspec.Struct, tag="seed_hash"):
    hash: Hex


class Reveal(msgspec.Struct, tag="seed"):
    commitment: Hex
    seed: Seed


class Chat(msgspec.Struct, tag="chat"):
    text: str
    kind: Literal["text", "phrase", "reaction"] = "text"


class Notices(msgspec.Struct, tag="notices"):
    read: Annotated[int, msgspec.Meta(ge=1, le=LARGEST_ID)] | None = None


Frame = Act | Ping | Log | Hint | Proof | SeedHash | Reveal | Chat | Notices
_FRAMES = msgspec.json.Decoder(Frame)


class _Envelope(msgspec.Struct):
    id: str | None = None


_ENVELOPES = msgspec.json.Decoder(_Envelope)


def read(text: str | None) -> Frame:
    cause = "binary frame"
    if text is not None:
        try:
            frame: Frame = _FRAMES.decode(text)
            return frame
        except (msgspec.DecodeError, RecursionError) as error:
            cause = str(error)[:200]
    raise Refused("bad_frame", _("This frame makes no sense: %(cause)s.") % {"cause": cause})


def id_in(text: str | None) -> str | None:
    """The frame's id, even if the rest is nonsense."""
    try:
        return _ENVELOPES.decode(text or "").id
    except (msgspec.DecodeError, RecursionError):
        return None


def encode(frame: object) -> str:
    return msgspec.json.encode(frame).decode()


def ok(frame_id: str | None) -> str:
    return encode({"type": "ok", "id": frame_id})


def error(frame_id: str | None, refusal: Refused) -> str:
    return encode({"type": "error", "id": frame_id, "code": refusal.code, "message": refusal.message})
