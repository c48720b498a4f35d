"""Names in either direction and in any script, and mail from the right."""

import ast

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from accounts.direction import fenced, ranks_in_order
from accounts.mail_direction import with_direction
from accounts.text import cut_off, initial_of
from tests.languages.every import asking_for, waiting
from tests.messages import DOMAINS, ROOT, catalog_path, translated
from tests.moderation.staff import browser_of, finished_game, moderator

INITIALS = {
    "asha": "A",
    "प्रिया": "प्रि",
    "শ্রীময়ী": "শ্রী",
    "શ્રદ્ધા": "શ્ર",
    "स्त्री": "स्त्री",
    "கௌரி": "கௌ",
    "ஸ்டாலின்": "ஸ்",
    "శ్రీనివాస్": "శ్రీ",
    "عائشہ": "ع",
    "مُنیر": "مُ",
    "🇮🇳 Raj": "🇮🇳",
    "👨‍👩‍👧 Rao": "👨‍👩‍👧",
    "👍🏽": "👍🏽",
}
# A book's label is data of the API, and nothing follows the name in it.
UNFENCED = ["games/history/books.py"]


def test_initials_and_cut_names_break_at_graphemes():
    assert {name: initial_of(name) for name in INITIALS} == INITIALS
    assert [cut_off("శ్రీనివాస్", most) for most in (2, 4)] == ["శ్రీ…", "శ్రీనివాస్"]


def test_only_what_could_be_reordered_is_fenced():
    amounts = Template("{% load look %}{{ 1500|signed_chips }} {{ -20|chips }} {{ 20|chips }}")
    assert (fenced("Asha"), fenced("علی")) == ("Asha", "\u2068علی\u2069")
    assert amounts.render(Context()) == "+1,500 −20 20"
    with translation.override("ur"):
        assert fenced("Asha") == "\u2068Asha\u2069"
        assert amounts.render(Context()) == "\u2068+1,500\u2069 \u2068−20\u2069 20"


def test_no_name_is_put_into_a_sentence_without_its_fence():
    bare = [
        f"{name}:{value.lineno}"
        for app in ("accounts", "games")
        for path in (ROOT / app).rglob("*.py")
        if (name := path.relative_to(ROOT).as_posix()) not in UNFENCED and "/engine/" not in name
        if "% {" in (source := path.read_text(encoding="utf-8")) and ".name" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod) and isinstance(node.right, ast.Dict)
        for value in node.right.values
        if isinstance(value, ast.Attribute) and value.attr == "name"
    ]
    assert bare == [], "Wrap each in accounts.direction.fenced."


def test_a_receipts_names_are_fenced_on_its_page_and_bare_in_the_api(db):
    game = finished_game("علی", "Ravi")
    ali = browser_of(game.players[0])
    assert "\u2068علی\u2069 was the only player" in ali.get(f"/hands/{game.hand.pk}/").text
    answer = ali.get(f"/api/v1/hands/{game.hand.pk}/receipt/", headers=asking_for("ur")).text
    assert "علی" in answer and "\u2068" not in answer


def test_a_mail_from_the_right_says_so_and_links_only_to_the_site():
    def html_of(text):
        letter = with_direction(mail.EmailMultiAlternatives("", text), "https://cards.example")
        assert letter.body == text
        return [each.content for each in letter.alternatives]

    assert html_of("علی has opened a table.") == []
    assert html_of("<i> نے ٹیبل کھولی https://other.example/\nhttps://cards.example/t/x/?a&b۔") == [
        '<div dir="rtl">&lt;i&gt; نے ٹیبل کھولی https://other.example/<br>\n<a dir="ltr" '
        'href="https://cards.example/t/x/?a&amp;b">https://cards.example/t/x/?a&amp;b</a>۔</div>'
    ]


@pytest.mark.parametrize("language", ["ur", "ta"])
def test_a_reset_mail_runs_as_its_language_does(transactional_db, settings, language):
    settings.SENDS_MAIL = True
    EmailAddress.objects.create(user=moderator(is_member=True), email="mod@example.org", verified=True)
    Client().post("/accounts/password/reset/", {"email": "mod@example.org"}, headers=asking_for(language))
    (letter,) = mail.outbox
    from_the_right = language == "ur" and not letter.body.isascii()
    assert ["/accounts/password/reset/key/" in each.content for each in letter.alternatives] == [
        True
    ] * from_the_right
    assert not letter.subject.isascii() or "Password Reset Email" in waiting()


def test_ranks_keep_their_order_from_the_right():
    with translation.override("ur"):
        assert ranks_in_order("یہ 10‑9‑8 ہے، 20-20 نہیں") == "یہ \u206810‑9‑8\u2069 ہے، 20-20 نہیں"
        texts = translated(*(catalog_path("ur", domain) for domain in DOMAINS)).values()
        bare = [each.msgid for each in texts if ranks_in_order(each.msgstr) != each.msgstr]
    assert bare == [], "Put the ranks between U+2068 and U+2069."
