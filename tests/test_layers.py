"""The order of imports that docs/architecture.md describes."""

import re
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "baselines"
LAYERS = [
    "launch",
    "cli",
    "tag_command",
    "experiments",
    "tasks integrations parallel",
    "training",
    "tagger",
    "context",
    "matching",
    "lexicon",
    "formats scoring",
    "text",
    "records resources settings",
    "errors limits version",
]
DEPTHS = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}


def imports(path):
    return re.findall(r"^\s*from baselines\.(\w+)\.?(\w*)", path.read_text("utf-8"), re.MULTILINE)


def test_imports_point_down():
    for name, depth in DEPTHS.items():
        paths = [*PACKAGE.glob(f"{name}.py"), *PACKAGE.glob(f"{name}/**/*.py")]
        assert paths, name
        for path in paths:
            upward = [top for top, _ in imports(path) if top != name and DEPTHS[top] <= depth]
            assert upward == [], path


def test_no_task_imports_another():
    tasks = {path.parent.name for path in PACKAGE.glob("tasks/*/__init__.py")}
    for task in tasks:
        for path in PACKAGE.glob(f"tasks/{task}/*.py"):
            assert {name for top, name in imports(path) if top == "tasks"} & tasks <= {task}, path
