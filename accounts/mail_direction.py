"""Plain text can't tell a mail program to start from the right, so such a mail also goes as HTML."""

import re

from django.core.mail import EmailMultiAlternatives
from django.utils.html import format_html, format_html_join

from accounts.direction import is_right_to_left

_LINK = re.compile(r"(https?://[!-~]*[\w/])", re.ASCII)


def with_direction(mail: EmailMultiAlternatives, origin: str) -> EmailMultiAlternatives:
    """Only addresses under `origin`, the site's own, become links: a name may look like an address."""
    parts = _LINK.split(str(mail.body))
    # By its letters, since a host's letter has the host's language, and an untranslated one has English.
    letters = [is_right_to_left(char) for char in "".join(parts[::2]) if char.isalpha()]
    if sum(letters) > len(letters) / 2:
        link = '<a dir="ltr" href="{0}">{0}</a>'
        shown = (
            (format_html(link, part) if index % 2 and part.startswith(f"{origin}/") else part,)
            for index, part in enumerate(parts)
        )
        lines = format_html_join("", "{}", shown).replace("\n", "<br>\n")
        mail.attach_alternative(f'<div dir="rtl">{lines}</div>', "text/html")
    return mail
