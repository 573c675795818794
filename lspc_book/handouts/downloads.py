"""Let the download button save a file from file:// too.

There a browser ignores a link's ``download``, and lets a page read no file but a script. So
each source gets a twin, NAME.js, which hands its text to downloads.js.
"""

import json
from pathlib import Path

from sphinx.application import Sphinx

from .files import write_whole


def write_twins(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    for path in list(Path(app.outdir, "_sources").rglob("*")):
        if path.is_file() and path.suffix != ".js":
            text = json.dumps(path.read_bytes().decode())
            write_whole(Path(f"{path}.js"), f"document.currentScript.save({text});\n".encode())


def setup(app: Sphinx) -> None:
    app.add_js_file("downloads.js", defer="defer")
    app.connect("build-finished", write_twins, priority=800)  # After kit.py removes solutions.
