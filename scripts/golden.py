"""Regenerate tests/golden/, the samples' predictions. Review the difference before committing."""

import shutil
import tempfile
from pathlib import Path

from baselines.experiments.demo import run_demo

GOLDEN = Path(__file__).resolve().parent.parent / "tests" / "golden"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        runs = list(run_demo(fresh := Path(scratch, "golden")))
        if GOLDEN.exists():
            shutil.rmtree(GOLDEN)
        shutil.copytree(fresh, GOLDEN, ignore=shutil.ignore_patterns(".*"))
    print(f"Wrote {len(runs)} runs to {GOLDEN}")


if __name__ == "__main__":
    main()
