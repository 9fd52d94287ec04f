"""Finds or installs the Chromium that the tests drive."""

import os
import shutil
import subprocess
import sys

from tests.servers import find_browser

if not find_browser() and shutil.which("apt-get") and os.geteuid() == 0:
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-noto-cjk"]
    subprocess.run(install, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False)
if not find_browser():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
