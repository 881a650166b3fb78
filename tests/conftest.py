import shutil

import pytest

from .command import ROOT


@pytest.fixture
def scratch(tmp_path):
    """A directory to run commands in, with a copy of `samples`."""
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    return tmp_path
