"""The examples in the README and the pages on input, the commands and the library."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("page", ["input.md", "cli.md"])
def test_commands_print_what_the_page_shows(page, tmp_path):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    blocks = re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", (DOCS / page).read_text("utf-8"))
    checked = 0
    for kind, name, body in blocks:
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(body, "utf-8")
        for command, shown in re.findall(
            r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", body * (kind == "console")
        ):
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
            )
            assert done.returncode == 0, done.stderr
            assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), done.stdout), command
            checked += bool(shown)
    assert checked


@pytest.mark.parametrize("page", ["library.md", "../README.md"])
def test_library_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
