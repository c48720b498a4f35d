"""Writing and sending one mail, with its way to stop them."""

import smtplib
from contextlib import suppress
from email.utils import parseaddr
from queue import Empty, SimpleQueue

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.mail_direction import with_direction
from accounts.own_site.current import site_name
from games.notices.parcels import Outcome, Parcel


def letter_for(parcel: Parcel) -> mail.EmailMessage:
    message, recipient = parcel.message, parcel.recipient
    origin = settings.PUBLIC_URL or recipient.origin
    stop = origin + reverse("stop_mail", args=[recipient.stop_key])
    with translation.override(parcel.language):
        title, text = message.wording
        foot = f"-- \n{site_name()}\n" + _("To stop these mails: %(link)s") % {"link": stop}
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2].encode("idna").decode()
    letter = mail.EmailMultiAlternatives(
        settings.EMAIL_SUBJECT_PREFIX + " ".join(title.split()),
        "\n\n".join(filter(None, [text, message.path and origin + message.path, foot])),
        to=[parcel.address],
        headers={
            # The same on every try, so that a mail that left just before a crash is shown once.
            "Message-ID": f"<{message.uid.hex}.{recipient.pk}@{domain}>",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    return with_direction(letter, origin)


class MailSender:
    AT_ONCE = 4  # mail servers allow a client few connections

    def __init__(self) -> None:
        self.idle: SimpleQueue[BaseEmailBackend] = SimpleQueue()
        self.down: Outcome | None = None

    def close(self) -> None:
        while not self.idle.empty():
            _hang_up(self.idle.get())

    def send(self, parcel: Parcel) -> Outcome:
        if self.down:  # or each mail would wait out the timeout by itself
            return self.down
        try:
            server = self.idle.get_nowait()
        except Empty:
            server = mail.get_connection()
        try:
            server.open()
        except OSError as error:
            _hang_up(server)
            self.down = Outcome(f"the mail server can't be used ({type(error).__name__})", again=True)
            return self.down
        try:
            server.send_messages([letter_for(parcel)])
        except OSError as error:
            _hang_up(server)
            code = _code_of(error)
            return Outcome(f"the mail server answered {code or type(error).__name__}", again=code < 500)
        finally:
            self.idle.put(server)
        return Outcome()


def _code_of(error: OSError) -> int:
    """The server's verdict on this one mail. A refused sender is the site's fault, which may be mended."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(code for code, _words in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPDataError) else 0


def _hang_up(server: BaseEmailBackend) -> None:
    with suppress(OSError):
        server.close()
