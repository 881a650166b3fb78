import shutil

import pytest

from .command import ROOT, STORED


@pytest.fixture
def scratch(tmp_path):
    """A directory to run commands in, with a copy of `samples`."""
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    return tmp_path


@pytest.fixture
def files(scratch):
    """The scratch directory, with copies of the stored files."""
    return shutil.copytree(STORED, scratch, dirs_exist_ok=True)
