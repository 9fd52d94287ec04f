"""Programs that some tests need and a user's machine may lack."""

import os
import shutil

import pytest


def program(name):
    """Its path. Without it the test skips, except under .ci/run, which installs it."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not path and os.environ.get("AVGLENS_NO_SKIPS"):
        pytest.fail(f"{name} is not installed")
    return path or pytest.skip(f"{name} is not installed")
