import shutil
from pathlib import Path

import pytest


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The working folder, with a copy of the frozen plans and their files."""
    shutil.copytree(Path(__file__).with_name("frozen"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path
