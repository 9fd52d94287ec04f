import re
import subprocess

from playwright.sync_api import expect

from tests.browser.test_explore import cell, expect_shown, figure
from tests.programs import program
from tests.servers import ROOT, Server, free_port, wait_for_port


def test_the_documented_nginx_block_serves_the_app_under_a_path(visit, tmp_path):
    executable = program("nginx")
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[1]
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    port, config = free_port(), tmp_path / "nginx.conf"
    with Server(env={"STREAMLIT_SERVER_BASE_URL_PATH": "avglens"}) as app:
        site = f"server {{ listen 127.0.0.1:{port}; {block.replace('8501', str(app.port))} }}"
        main = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        config.write_text(f"{main} http {{ access_log off; {folders} {site} }}")
        nginx = subprocess.Popen([executable, "-c", config, "-e", "stderr"])
        try:
            wait_for_port(port, nginx)
            root = f"http://127.0.0.1:{port}/avglens"
            page = visit("/compare?example=rare", root=root)
            page.get_by_role("link", name="Explore").click()
            expect(page.locator(".page-explore")).to_be_visible()
            expect_shown(page, "macro.f1")
            cell(page, "pred:5:2").click()
            expect(page).to_have_url(re.compile(r"/avglens/?\?true=.*101&name"))
            page.reload()
            expect(figure(page, "label:rash.recall")).to_have_text("1.00")
            page.get_by_role("button", name="Share").click()
            expect(page.locator("#share-link")).to_have_value(re.compile(rf"^{root}/\?true="))
            expect_shown(visit(root=root), "macro.recall")
        finally:
            nginx.kill()
            nginx.wait()
