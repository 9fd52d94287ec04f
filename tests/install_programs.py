"""Finds or installs the programs that the tests drive: a Chromium, and nginx where apt can supply it."""

import os
import shutil
import subprocess
import sys

from tests.servers import find_browser, find_nginx

missing = ["chromium", "fonts-noto-cjk"] * (not find_browser()) + ["nginx-light"] * (not find_nginx())
if missing and shutil.which("apt-get") and os.geteuid() == 0:
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "install", "-y", "-qq", *missing], env=environment, check=False)
if not find_browser():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
