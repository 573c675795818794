"""Decide which pages a rebuild reads and writes. Only an edit to prose is spared the others.

A build that ends with no warning leaves a stamp of three parts:

    pages     each page's source. A page whose own has changed is read again.
    code      all else that goes in: outputs, frames, settings, contents and both packages.
              If that has changed, every page is read again.
    surround  what a page shows of the others, such as titles and the targets of links.
              If that has changed, every page is written again.

Each build first removes the stamp, so after one that warns, fails or is stopped, all is redone.
"""

import json
import logging
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.ext import viewcode

from ..files import digest, tree_digest, write_whole
from ..sources import PACKAGE
from .book import chapters_of, source_files

# A part that puts something of one page, or of the site, on other pages returns its repr here.
SURROUND = "lspc-surround"


class Stamp(logging.Handler):
    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.path = Path(app.doctreedir, "lspc-stamp.json")
        self.before: dict[str, Any] = {}
        self.now: dict[str, Any] = {}
        self.warned = False

    def emit(self, record: logging.LogRecord) -> None:
        self.warned = True

    def take(self, app: Sphinx) -> None:
        if self.path.exists():
            self.before = json.loads(self.path.read_bytes())
            self.path.unlink()

    def to_read(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
        pages = {page: digest(path.read_bytes()) for page, path in source_files(app).items()}
        self.now = {"pages": pages, "code": _code(app)}
        if self.before.get("code") != self.now["code"]:
            return list(pages)
        return [page for page in pages if pages[page] != self.before["pages"][page]]

    def to_write(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        headings = [env.tocs[page].astext() for page in source_files(app)]
        targets = sorted(repr(t) for domain in env.domains.values() for t in domain.get_objects())
        self.now["surround"] = digest(*headings, *targets, *app.emit(SURROUND))
        changed = {part for part in self.now if self.before.get(part) != self.now[part]}
        if changed - {"pages"}:  # viewcode would keep a page, with its old sidebar, or a stale one.
            shutil.rmtree(Path(app.outdir, viewcode.OUTPUT_DIRNAME), ignore_errors=True)
        return [*env.found_docs] if "surround" in changed else []

    def leave(self, app: Sphinx, error: Exception | None) -> None:
        logging.getLogger("sphinx").removeHandler(self)
        if not (error or self.warned) and app.builder.name == "html":
            write_whole(self.path, json.dumps(self.now).encode())


def _code(app: Sphinx) -> str:
    settings = [Path(app.srcdir, "_config.yml"), Path(app.srcdir, app.config.external_toc_path)]
    styles = [Path(app.confdir, name) for name in app.config.html_static_path]
    return digest(
        *source_files(app),
        *(chapter.version for chapter in chapters_of(app).values()),
        *map(tree_digest, [*settings, *styles, PACKAGE, Path(str(files("lspc_helpers")))]),
    )


def setup(app: Sphinx) -> None:
    app.add_event(SURROUND)
    stamp = Stamp(app)
    logging.getLogger("sphinx").addHandler(stamp)
    app.connect("builder-inited", stamp.take)
    app.connect("env-get-outdated", stamp.to_read, priority=600)
    app.connect("env-updated", stamp.to_write, priority=900)
    app.connect("build-finished", stamp.leave, priority=999)
