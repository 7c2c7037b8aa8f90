"""Check an export against a real Label Studio, and its export against our reader. Not run in CI.

    python -m venv ls && ls/bin/pip install label-studio
    python scripts/check_label_studio.py ls/bin/label-studio [--screenshot FILE]

The server listens on loopback, with analytics, the version check and error reporting off, and the
browser may reach that server alone. Needs Playwright, and Chromium on PATH.
"""

import argparse
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import APIResponse, Page, sync_playwright

from baselines.formats.corrections import read_corrected
from baselines.formats.exports import export
from baselines.records import Attribute, Document, Mention, Relation

USER, PASSWORD, TOKEN = "check@example.org", secrets.token_hex(12), secrets.token_hex(20)
QUIET = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "FEATURE_FLAGS_OFFLINE": "true",
}
CHROMIUM_FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
HIGHLIGHTS = ".htx-highlight"
ADDED = "\r\n🤒  Luego vértigo leve", "vértigo"
WORD_POSITION = """(root, word) => {
  const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
  while (!nodes.nextNode().data.includes(word));
  range.setStart(nodes.currentNode, nodes.currentNode.data.indexOf(word) + 2);
  range.collapse(true);
  const box = range.getBoundingClientRect();
  return [box.x, box.y + box.height / 2];
}"""


def note(name: str, text: str, *phrases: str) -> Document:
    text += ADDED[0]
    spans = [(text.index(phrase), text.index(phrase) + len(phrase)) for phrase in phrases]
    return Document(name, text, [Mention(a, b, text[a:b], "SÍNTOMA", score=0.8) for a, b in spans])


def documents() -> list[Document]:
    detailed = note("detailed", "Niega fiebre.  Refiere tos seca.", "fiebre", "tos seca", "seca")
    fever, *others = detailed.mentions
    values = {"negation": "yes", "body_location": "C0817096"}
    attributes = {name: Attribute(value=value, cues=[]) for name, value in values.items()}
    fever = fever._replace(codes=("R50.9", "386661006"), attributes=attributes)
    return [
        note(
            "crlf", "Ingreso\r\n\r\nCon fiebre\r\ny tos.\r\nSin disnea.", "fiebre", "tos", "disnea"
        ),
        note("emoji", "🤒 fiebre 👩‍👩‍👧 y tos 🇪🇸, luego 𝛂 disnea", "fiebre", "tos", "disnea"),
        note(
            "accents",
            "Nin\u0303o con co\u0301lico y na\u0301useas",
            "co\u0301lico",
            "na\u0301useas",
        ),
        note("break", "Con dolor\r\ntorácico y tos\nseca hoy", "dolor\r\ntorácico", "tos\nseca"),
        note("markup", "  <b>TA</b> < 90 &amp;\t  fiebre <script>x</script> tos", "fiebre", "tos"),
        detailed._replace(mentions=[fever, *others], relations=[Relation("with", 0, 1)]),
        note("unchecked", "Nada."),
    ]


@contextmanager
def server(program: str, folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [program, "start", "--no-browser", "--internal-host=127.0.0.1", f"--port={port}"]
    command += [f"--username={USER}", f"--password={PASSWORD}", f"--user-token={TOKEN}"]
    command += ["--enable-legacy-api-token", f"--data-dir={folder}"]
    env = os.environ | {f"LABEL_STUDIO_{name}": value for name, value in QUIET.items()}
    env |= {"XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    log = folder / "server.log"
    with log.open("wb") as file:
        process = subprocess.Popen(command, env=env, stdout=file, stderr=file)
    try:
        deadline = time.monotonic() + 600
        while not is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"Label Studio did not start:\n{log.read_text()[-2000:]}")
            time.sleep(1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def call(page: Page, method: str, path: str, **options: Any) -> APIResponse:
    headers = {"Authorization": f"Token {TOKEN}"}
    response = page.request.fetch(path, method=method, headers=headers, **options)
    assert response.ok, f"{path}: {response.status} {response.text()[:1000]}"
    return response


def create_project(page: Page, folder: Path) -> int:
    config = (folder / "tasks.config.xml").read_text("utf-8")
    project = call(page, "POST", "/api/projects", data={"title": "check", "label_config": config})
    number: int = project.json()["id"]
    tasks = (folder / "tasks.json").read_bytes()
    upload = {"name": "tasks.json", "mimeType": "application/json", "buffer": tasks}
    counts = call(page, "POST", f"/api/projects/{number}/import", multipart={"file": upload}).json()
    print(f"imported {counts['task_count']} tasks, {counts['prediction_count']} predictions")
    assert counts["task_count"] == counts["prediction_count"] == len(documents())
    return number


def check_highlights(page: Page, document: Document) -> None:
    page.locator(HIGHLIGHTS).first.wait_for()
    shown = "".join(page.locator(HIGHLIGHTS).all_text_contents())
    print(f"{document.id}: highlighted {page.locator(HIGHLIGHTS).all_text_contents()}")
    # A highlight comes in pieces around line breaks, and its line breaks are elements.
    assert shown == "".join("".join(m.text.splitlines()) for m in document.mentions), document.id


def add_by_mouse(page: Page, word: str) -> None:
    """Label a word as an annotator would, so that the editor computes its offsets."""
    page.locator(".lsf-label").first.click()
    x, y = page.locator(".lsf-htx-richtext").evaluate(WORD_POSITION, word)
    page.mouse.dblclick(x, y)
    page.locator(HIGHLIGHTS, has_text=word).wait_for()


def check_way_back(page: Page, project: int, folder: Path) -> None:
    *submitted, unchecked = documents()
    for kind, fields in (("JSON", slice(5)), ("JSON_MIN", slice(4))):
        path = folder / f"{kind}.json"
        query = f"exportType={kind}&download_all_tasks=true"
        path.write_bytes(call(page, "GET", f"/api/projects/{project}/export?{query}").body())
        corrected = read_corrected(path)
        assert corrected.left_out == [unchecked.id], corrected.left_out
        for read, written in zip(corrected.documents, submitted, strict=True):
            assert read[:2] == written[:2]
            *kept, added = read.mentions
            assert (added.start, added.text) == (written.text.index(ADDED[1]), ADDED[1])
            read = read._replace(mentions=kept)
            assert [m[fields] for m in read.mentions] == [m[fields] for m in written.mentions]
            if kind == "JSON":
                assert [m.attributes for m in read.mentions] == [
                    m.attributes for m in written.mentions
                ]
                assert list(read.relations) == list(written.relations)
        print(f"{kind}: {len(submitted)} tasks read back with the added word, 1 left out")


def check(page: Page, folder: Path) -> None:
    project = create_project(page, folder)
    page.goto("/user/login/")
    page.fill("#email", USER)
    page.fill("#password", PASSWORD)
    page.click("button[type=submit]")
    page.wait_for_url(lambda address: "/login" not in address)
    # On a project's very first visit, a link straight to a task shows no predictions.
    page.goto(f"/projects/{project}/data")
    page.get_by_text("Ingreso").first.wait_for()
    for task, document in enumerate(documents()[:-1], 1):
        page.goto(f"/projects/{project}/data?task={task}")
        check_highlights(page, document)
        add_by_mouse(page, ADDED[1])
        with page.expect_response(lambda r: r.request.method == "POST" and "/annotations" in r.url):
            page.get_by_role("button", name="Submit").first.click()
    check_way_back(page, project, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Check an export against a real Label Studio.")
    parser.add_argument("program", help="the label-studio command")
    parser.add_argument("--screenshot", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        export(documents(), "label-studio", project, lang="es")
        with server(arguments.program, Path(scratch)) as url, sync_playwright() as playwright:
            chromium = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
            page = browser.new_page(base_url=url, viewport={"width": 1600, "height": 900})
            page.route(lambda address: not address.startswith(f"{url}/"), lambda r: r.abort())
            page.set_default_timeout(60_000)
            try:
                check(page, project)
            finally:
                if arguments.screenshot:
                    page.screenshot(path=arguments.screenshot)
    print("passed")


if __name__ == "__main__":
    main()
