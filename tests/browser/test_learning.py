"""The guided game from its first word to a real seat, the ranking card at a table, and the quiz."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_of
from tests.browser.table import SECOND_TAP_MS, TablePage, against_script, phone

BOTS_MOVE_MS = 1100


class Learner:
    """Does as the guide says. The page's clock is the test's, so the bots take no time."""

    def __init__(self, table):
        self.table, self.page = table, table.page
        self.page.clock.install()
        self.page.goto("/learn/")
        table.ready()

    @property
    def says(self):
        return self.page.locator("#guide p").inner_text()

    def follow_until(self, words):
        assert any(words in self.says for _step in self.follow()), f"The guide never said {words!r}"

    def follow(self):
        """Yields at each step before taking it, and ends at the last."""
        last = self.page.evaluate("JSON.parse(config.textContent).steps.length - 1")
        while True:
            step, wanted, button = self.page.evaluate(
                """() => [document.body.dataset.step, document.querySelector(".wanted")?.id,
                          !document.getElementById("prompt").hidden]"""
            )
            if button:
                self.page.clock.fast_forward(SECOND_TAP_MS)
            yield step
            if int(step) == last:
                return
            if wanted:
                self.table.press(f"#{wanted}")
                if wanted == "act-pack":
                    self.page.clock.fast_forward(SECOND_TAP_MS)
                    self.table.press(f"#{wanted}")
            elif button:
                self.table.press("#guide-next")
            else:
                self.page.clock.fast_forward(BOTS_MOVE_MS)
            expect(self.page.locator("body")).not_to_have_attribute("data-step", step)


@pytest.mark.parametrize("device", ["phone", pytest.param("desktop", marks=pytest.mark.long)])
def test_a_stranger_learns_from_the_first_word_to_a_real_seat(site, new_page, device):
    on_desktop = device == "desktop"
    table = TablePage(new_page(base_url=site.url)) if on_desktop else phone(new_page, site)
    learner, page = Learner(table), table.page
    assert "The cards are set" in learner.says

    learner.follow_until("You are blind")
    assert page.locator("#stage [data-card]").count() == 0
    table.press("#act-double")
    table.expect_text("#toast", "At a real table you could do that. This hand is set. Tap Blind.")
    page.keyboard.press("w")
    table.expect_text("#toast", "A show needs exactly two players")
    assert table.stack(0) == 990

    learner.follow_until("is called a chaal. Tap Chaal.")
    table.expect_said("You hold King of spades, King of hearts, 4 of diamonds: a pair of kings.")
    assert faults_of(page) == []
    page.reload()
    table.expect_text("#guide", "Tap Chaal.")
    page.goto("/rules/")
    page.go_back()
    table.expect_text("#guide", "Tap Chaal.")
    table.choose("Previous")
    table.expect_text("#guide", "Tap See cards.")
    assert page.locator("#stage [data-card]").count() == 0

    learner.follow_until("bring that ranking back")
    table.expect_text("#ranking", "A-2-3, A-K-Q, K-Q-J")
    assert faults_of(page) == []
    page.go_back()
    expect(page.locator("#ranking")).to_be_hidden()
    table.expect_text(".result", "You win 130!")

    learner.follow_until("Only you two saw the cards")
    assert [table.seat(seat).locator("[data-card]").count() for seat in range(3)] == [3, 0, 3]
    learner.follow_until("You are ready to play")
    table.expect_text(".result", "a trail of sevens")
    assert table.view is None
    assert "sessionid" not in str(page.context.cookies())

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    page.eval_on_selector("#guide-next", "finish => { finish.click(); finish.click() }")
    page.clock.resume()
    expect(page.locator("#sheet-onward")).to_be_visible()
    assert faults_of(page) == []
    page.locator("[name=player_name]").fill(f"Shishya {device}")
    table.choose("Play now")
    seats = table.wait_hand()["seats"]
    assert table.view["table"]["untimed"]
    assert [seat["name"] for seat in seats if not seat["bot"]] == [f"Shishya {device}"]


def test_the_ranking_card_is_fetched_when_tapped_and_is_the_tables_own(site, new_page):
    table = phone(new_page, site)
    page, fetched = table.page, []
    page.on("request", lambda request: fetched.append(request.url))
    against_script(site, table, {"boot": 10, "variant": "muflis", "top_run": "AKQ"})
    assert not [address for address in fetched if "ranking" in address]

    page.route("**/rules/ranking/*", lambda route: route.abort(), times=1)
    table.choose("Hand ranking")
    table.expect_text("#ranking", "can't be reached")
    page.go_back()
    table.choose("Hand ranking")
    expect(page.locator(".rungs li").first).to_contain_text("High card")
    table.expect_text("#ranking", "4-3-2, 5-4-3, 6-5-4 … A-K-Q")
    table.act("bet")


@pytest.mark.long
def test_a_learner_skips_to_the_quiz_and_plays_a_round_of_it(site, new_page):
    table = phone(new_page, site)
    page = Learner(table).page
    table.choose("Skip")
    table.press(page.get_by_role("link", name="Which hand wins?"))
    table.press(page.get_by_role("link", name="Kiss, miss, bliss"))
    table.expect_text(".question", "Five cards.")
    right = 0
    for number in range(5):
        if number:
            table.choose("Next")
        table.press("button[value=a]")
        verdict = page.locator("#verdict").inner_text()
        assert verdict.startswith("Right!") == ("Hand A is better" in verdict)
        right += verdict.startswith("Right!")
    page.reload()
    table.expect_text(".score", f"Your score: {right} of 5")
    assert faults_of(page) == []
    table.choose("New questions")
    expect(page.get_by_role("img", name="Question 1 of 5")).to_be_visible()
