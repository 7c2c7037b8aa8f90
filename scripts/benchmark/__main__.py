"""Time the tagger beside its peers and print Markdown tables.

    pip install -e ".[bench]"
    python scripts/benchmark DATA [SECTION...]

DATA holds corpora/ and vocabularies/. The sections are peers, sizes, features, commands and scale.
"""

import os
import platform
import sys
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import library
import processes
from inputs import Inputs

SECTIONS = {
    "peers": library.beside_peers,
    "sizes": library.by_size,
    "features": library.by_feature,
    "commands": processes.commands,
    "scale": processes.scale,
}

if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SECTIONS):
    sys.exit(__doc__)
inputs = Inputs(Path(sys.argv[1]))
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[2:] or SECTIONS:
    print()
    for number, row in enumerate(SECTIONS[name](inputs)):
        print("| " + " | ".join(row) + " |", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")
