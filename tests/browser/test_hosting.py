"""The app behind the nginx block of docs/hosting.md: over TLS, under a path."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.test_explore import cell, expect_shown, figure
from tests.programs import program
from tests.servers import ROOT, Server, free_port, wait_for_port


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    executable, folder, port = program("nginx"), tmp_path_factory.mktemp("nginx"), free_port()
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run([program("openssl"), *certify.split()], cwd=folder, check=True, capture_output=True)
    manual = (ROOT / "docs/hosting.md").read_text("utf-8").replace("class.example.org", "127.0.0.1")
    with Server(env=dict(re.findall(r"(STREAMLIT_\w+)=(\S+)", manual))) as app:
        block = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("8501", str(app.port))
        tls = f"ssl_certificate {folder}/certificate.pem; ssl_certificate_key {folder}/key.pem;"
        site = f"server {{ listen 127.0.0.1:{port} ssl; {tls} {block} }}"
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths} {site} }}")
        nginx = subprocess.Popen([executable, "-c", folder / "nginx.conf", "-e", "stderr"])
        try:
            wait_for_port(port, nginx)
            yield f"https://127.0.0.1:{port}/avglens"
        finally:
            nginx.kill()
            nginx.wait()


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
