import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder with corpora/, vocabularies/, reference/ and cases/."""
    folder = Path(os.environ.get("BASELINES_DATA", ""))
    if not (folder / "corpora").is_dir():
        pytest.skip("set BASELINES_DATA to the folder that holds corpora/")
    return folder.resolve()
