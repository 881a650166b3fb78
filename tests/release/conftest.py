import shutil

import pytest

from . import FILES


@pytest.fixture
def files(scratch):
    """The scratch directory, with copies of the files that the release wrote."""
    return shutil.copytree(FILES, scratch, dirs_exist_ok=True)
