import os
import subprocess
import sys

import psutil
from playwright.sync_api import expect

from tests.browser.journey import figure
from tests.servers import ROOT, free_port, wait_for_port


def test_the_wheels_command_starts_on_a_file_from_any_folder_and_listens_on_loopback_only(visit, tmp_path):
    site, port = tmp_path / "site", free_port()
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site]
    subprocess.run([*install, ROOT], check=True)
    (tmp_path / "labels.csv").write_text("y_true,y_pred\ncat,cat\ncat,dog\ndog,dog\n")
    command = [site / "bin" / "avglens", "labels.csv", "--port", str(port), "--no-browser"]
    app = subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})
    try:
        wait_for_port(port, app)
        assert {socket.laddr.ip for socket in psutil.Process(app.pid).net_connections()} == {"127.0.0.1"}
        page = visit(root=f"http://127.0.0.1:{port}/")
        expect(figure(page, "label:cat.recall")).to_have_text("0.50")
        expect(page.get_by_role("button", name="Deploy")).to_have_count(0)  # so the packaged settings were read
    finally:
        app.kill()
        app.wait()
