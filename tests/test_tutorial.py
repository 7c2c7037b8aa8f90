import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from baselines.formats.brat import read_folder

DOCS = Path(__file__).parents[1] / "docs"


def found_in(project):
    return {mention.text for document in read_folder(project) for mention in document.mentions}


@pytest.mark.skipif(not shutil.which("sh"), reason="the tutorial's commands need a POSIX shell")
def test_the_tutorial_does_what_it_says(tmp_path):
    folder = shutil.copytree(DOCS / "tutorial", tmp_path / "tutorial")
    page = (DOCS / "pre-annotation.md").read_text("utf-8")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    review, project, *others = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)

    subprocess.run(["sh", "-ec", review + project], cwd=folder, env=env, check=True)
    assert "discharge" in (folder / "review.html").read_text("utf-8")
    assert found_in(folder / "project-1") & {"discharge", "ankle swelling"} == {"discharge"}

    subprocess.run(["sh", "-ec", "".join(others)], cwd=folder, env=env, check=True)
    wanted = {"heart failure", "ankle swelling", "cough", "fever", "Furosemide"}
    assert found_in(folder / "project-2") == wanted
