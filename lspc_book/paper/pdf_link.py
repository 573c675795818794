"""Offer book.pdf while it shows the book as it is, and remove it once the book has changed."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from .files import digest
from .sources import PACKAGE

logger = logging.getLogger(__name__)
PDF = "book.pdf"  # In the site.
STAMP = ".pdf-stamp"  # Beside the site. It holds the fingerprint of what was printed.


def fingerprint(app: Sphinx) -> str:
    """Cover the pages' sources, their text with its outputs and frames, and what lays them out.

    The rest of a doctree won't do: it differs between a fresh run of a notebook and a cached one.
    """
    env, folder = app.env, Path(app.srcdir)
    pages = sorted(env.found_docs)
    files = [folder / "_config.yml", folder / "_toc.yml", *(Path(env.doc2path(p)) for p in pages)]
    files += [folder / name for page in pages for name in sorted(env.dependencies.get(page, []))]
    for pattern in ("*.py", "static/*", "templates/*", "locale/**/*.mo"):
        files += sorted(PACKAGE.glob(pattern))
    files += sorted(folder.glob("_static/**/*"))
    return digest(
        *(env.get_doctree(page).astext() for page in pages),
        *(path.read_bytes() for path in files if path.is_file()),
    )


def remove_stale_pdf(app: Sphinx, env: BuildEnvironment) -> None:
    pdf, stamp = Path(app.outdir, PDF), Path(app.outdir).parent / STAMP
    if pdf.exists() and stamp.exists() and stamp.read_text("ascii") != fingerprint(app):
        pdf.unlink()
        stamp.unlink()
        logger.info(f"removed {PDF}, as the book has changed. 'python -m lspc_book.pdf' makes it.")


def offer_pdf(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    context["has_pdf"] = Path(app.outdir, PDF).exists()


def setup(app: Sphinx) -> None:
    app.connect("env-updated", remove_stale_pdf)
    app.connect("html-page-context", offer_pdf)
