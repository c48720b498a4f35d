"""The errors with which any write says no. Each door turns them into its own kind of answer."""

from django.utils.translation import gettext as _


class Refused(Exception):
    """Bad input. Nothing was changed; `message` names the rule, in the active language."""

    status = 400

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Forbidden(Refused):
    status = 403


class Missing(Refused):
    status = 404


class Conflict(Refused):
    status = 409


class Gone(Refused):
    status = 410


class TooFast(Refused):
    status = 429


class SignedOut(Refused):
    status = 401


class Unavailable(Refused):
    """The site's fault. The request may or may not have taken effect."""

    status = 503


def database_away() -> Unavailable:
    return Unavailable("unavailable", _("The site can't reach its database just now. Try again."))


def id_reused() -> Conflict:
    return Conflict("id_reused", _("This id was used for a different action."))
