"""`serve`, embedded: starting, refusing to start, stopping, and what it answers besides the game."""

import os
import re
import socket
import stat

import httpx
import pytest

from tests.harness import free_port, seat_players


def refusal(site, *arguments):
    done = site.run(*arguments, check=False)
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_a_busy_port_gets_one_line(make_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(make_site(start=False), "serve", "--port", port)


def test_a_data_folder_that_cannot_be_written_gets_one_line(make_site):
    site = make_site(start=False)
    if os.geteuid():
        site.data_dir.mkdir(mode=0o500)
    else:
        site.data_dir.write_text("Root may write to any folder, so here is a file.")
    assert f"Can't write to the data folder {site.data_dir}" in refusal(site, "serve", "--port", free_port())


def test_a_database_file_that_is_no_database_gets_one_line(make_site):
    site = make_site(start=False)
    site.data_dir.mkdir()
    (site.data_dir / "teenpatti.sqlite3").write_text("not a database" * 100)
    assert "file is not a database" in refusal(site, "serve", "--port", free_port())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--workers", "2"], "needs a hosted site"),
        (["serve", "--port", "70000"], "--port must be"),
        (["worker"], "is for a hosted site"),
        (["backup", "copy"], "run `teenpatti serve`"),
    ],
)
def test_a_command_that_cannot_work_says_why(make_site, arguments, cause):
    assert cause in refusal(make_site(start=False), *arguments)


def test_a_second_serve_cannot_use_the_same_data_folder(site):
    assert "is using the data folder" in refusal(site, "serve", "--port", free_port())
    assert site.web.health() == 200


def test_it_prints_its_address_and_keeps_its_files_private(site):
    assert f"Teen Patti is at {site.url}/" in site.web.log()
    for path in (site.data_dir, site.data_dir / "secret", site.data_dir / "teenpatti.sqlite3"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_a_folder_of_letters_is_private_too(make_site, tmp_path):
    site = make_site(start=False, env={"TEENPATTI_EMAIL_URL": f"filemail:///{tmp_path}/letters"})
    site.run("migrate", "--plan")
    assert stat.S_IMODE((tmp_path / "letters").stat().st_mode) == 0o700


def test_a_site_with_no_admin_prints_a_link_that_makes_one(site):
    assert httpx.get(re.search(r"within a day: (\S+)", site.web.log())[1]).status_code == 200


def test_sigterm_drains_the_tables_and_a_restart_goes_on_with_the_hand(own_site):
    table = seat_players(own_site, "Asha", "Ravi")
    before = table.on_turn().act("bet")["hand"]
    secret = (own_site.data_dir / "secret").read_text()

    assert own_site.web.stop() == 0
    assert [each.wait_closed() for each in table.sockets] == [1012, 1012]
    assert own_site.sql("SELECT ended FROM games_lease") == [(1,)]

    own_site.web.start()
    table.reconnect()
    after = table.on_turn().state["hand"]
    assert (after["id"], after["turn"], after["pot"]) == (before["id"], before["turn"], before["pot"])
    assert table.play_hand() == before["id"]
    assert (own_site.data_dir / "secret").read_text() == secret
    assert "Traceback" not in own_site.log()


def test_static_files_are_compressed_and_cached_for_ever_under_their_hash(site):
    address = re.search(
        r'src="(/static/[0-9a-f]{12}/site/api-docs.js)"', httpx.get(f"{site.url}/api/docs/").text
    )[1]
    for encoding in ("br", "gzip"):
        bundle = address.replace("site/api-docs.js", "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui.css")
        assert (
            httpx.get(site.url + bundle, headers={"Accept-Encoding": encoding}).headers["Content-Encoding"]
            == encoding
        )
    answer = httpx.get(site.url + address)
    assert "immutable" in answer.headers["Cache-Control"]
    assert answer.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" not in httpx.get(f"{site.url}/static/site/api-docs.js").headers["Cache-Control"]


def test_pages_allow_no_inline_script_and_nothing_from_elsewhere(site):
    policy = httpx.get(site.url).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_huge_request_is_refused_unread(site):
    with socket.create_connection(("127.0.0.1", site.web.port)) as client:
        client.sendall(
            b"POST /api/v1/guests/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"
        )
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_metrics_need_the_token(site):
    for headers in ({}, {"Authorization": "Bearer wrong"}, site.guest("Asha").headers):
        assert httpx.get(f"{site.url}/metrics", headers=headers).status_code == 403
    before = site.metrics()
    seat_players(site, "Asha", "Ravi").on_turn().act("bet")
    after = site.metrics()
    assert after["teenpatti_action_seconds_count"] > before["teenpatti_action_seconds_count"]
    assert after["teenpatti_sockets"] >= 2
    assert after["teenpatti_clock_running"] == 1
    assert {"teenpatti_conflicts_total", "teenpatti_sweep_lateness_seconds_count"} <= after.keys()


def test_with_no_token_set_only_an_admin_reads_the_metrics(client, admin_client, settings):
    settings.METRICS_TOKEN = ""
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 403
    assert b"teenpatti_clock_running 0.0" in admin_client.get("/metrics").content


def test_the_api_page_works_under_the_csp(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/api/docs/")
    page.get_by_text("/api/v1/guests/").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert page.locator(".live-responses-table .response .response-col_status").inner_text() == "201"
