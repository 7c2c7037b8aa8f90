"""The virtual environment that scripts/run and scripts/check set up for themselves."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_FOLDER = ROOT / ".venv"


def python_with(extras: str = "") -> Path:
    """The environment's Python. The project is installed again when pyproject.toml changes."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("clinical-baselines needs Python 3.11 or later")
    python = _FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(_FOLDER, with_pip=True)
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = _FOLDER / f"installed-{extras or 'core'}"
    if not stamp.exists() or stamp.read_text() != recipe:
        print(f"Installing into {_FOLDER} …", file=sys.stderr)
        pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        target = f".[{extras}]" if extras else "."
        if subprocess.call([*pip, "--editable", target], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The install failed; see pip's message above.")
        stamp.write_text(recipe)
    return python
