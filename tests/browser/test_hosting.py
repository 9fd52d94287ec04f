"""The app behind the nginx block of docs/hosting.md: over TLS, under a path."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.journey import cell, expect_shown, figure
from tests.browser.test_room import send
from tests.programs import program
from tests.servers import ROOT, Server, free_port, wait_for_port


@contextmanager
def running_nginx(folder, port, site):
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths} {site} }}")
    nginx = subprocess.Popen([program("nginx"), "-c", folder / "nginx.conf", "-e", "stderr"])
    try:
        wait_for_port(port, nginx)
        yield
    finally:
        nginx.kill()
        nginx.wait()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    program("nginx")  # skips before a server is started
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run([program("openssl"), *certify.split()], cwd=folder, check=True, capture_output=True)
    manual = (ROOT / "docs/hosting.md").read_text("utf-8").replace("class.example.org", "127.0.0.1")
    with Server(env=dict(re.findall(r"(STREAMLIT_\w+)=(\S+)", manual))) as app:
        block = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("8501", str(app.port))
        tls = f"ssl_certificate {folder}/certificate.pem; ssl_certificate_key {folder}/key.pem;"
        site = f"server {{ listen 127.0.0.1:{port} ssl; {tls} {block} }}"
        with running_nginx(folder, port, site):
            yield f"https://127.0.0.1:{port}/avglens"


def test_pages_edits_and_links_work(visit, root):
    page = visit("/compare?example=rare", root=root, ignore_https_errors=True)
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".page-explore")).to_be_visible()
    expect_shown(page, "macro.f1")
    cell(page, "pred:5:2").click()
    expect(page).to_have_url(re.compile(r"/avglens/?\?true=.*101&name"))
    page.reload()
    expect(figure(page, "label:rash.recall")).to_have_text("1.00")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#share-link")).to_have_value(re.compile(rf"^{root}/\?true="))


def test_the_path_without_its_slash_stays_on_https(visit, root):
    page = visit(root=root, ignore_https_errors=True)
    expect_shown(page, "macro.recall")
    assert page.url.startswith(f"{root}/")


def test_a_worksheet_keys_link_opens_its_solution(visit, root):
    teacher = visit("/practice?worksheet=1", root=root, ignore_https_errors=True)
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Download key").click()
    key = download.value.path().read_text("utf-8")
    link = re.search(r'<a href="(.*?)"', key)[1].replace("&amp;", "&")
    assert link.startswith(f"{root}/practice?")
    answer = re.search(r'class="answer">.*?<b>(.*?)</b>', key)[1]
    expect(visit(root=link, ignore_https_errors=True).locator("#practice-result")).to_contain_text(answer)


def test_a_room_stays_on_one_replica_and_moves_when_that_stops(visit, tmp_path):
    program("nginx")
    block, upstream = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)
    port, log = free_port(), tmp_path / "log"
    with Server() as first, Server() as second:
        upstream = re.sub(r":850([12])", lambda found: f":{(first, second)[int(found[1]) - 1].port}", upstream)
        block = block.replace("/avglens {", "/ {").replace("127.0.0.1:8501", "avglens")
        logging = f"access_log {log} routed if=$arg_room;"
        site = f"log_format routed '$uri $upstream_addr'; server {{ listen 127.0.0.1:{port}; {logging} {block} }}"
        with running_nginx(tmp_path, port, upstream + site):
            teacher = visit("check?example=photos&ask=room", root=f"http://127.0.0.1:{port}/")
            link = teacher.locator("[data-join]").get_attribute("href")
            phone = visit(link, root="", phone=True, user_agent="another browser")
            send(phone, "0.99")
            expect(teacher.locator("[data-answers]")).to_have_text("1")
            (used,) = set(re.findall(r"/avglens/act \S+:(\d+)", log.read_text()))
            (first if int(used) == first.port else second).stop()
            teacher.keyboard.press("PageDown")
            expect(teacher.get_by_role("heading", name="0 of 1 right")).to_be_visible()
            expect(phone.locator("[data-verdict=wrong]")).to_be_visible()
