"""Offer book.pdf while it shows the book as it is, and remove it once the book has changed."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from ..files import digest, tree_digest
from ..site.rebuild import SURROUND
from ..sources import PACKAGE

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
    files += [PACKAGE, folder / "_static"]
    return digest(*(env.get_doctree(page).astext() for page in pages), *map(tree_digest, files))


def remove_stale_pdf(app: Sphinx, env: BuildEnvironment) -> None:
    pdf, stamp = Path(app.outdir, PDF), Path(app.outdir).parent / STAMP
    if pdf.exists() and stamp.exists() and stamp.read_text("ascii") != fingerprint(app):
        try:
            pdf.unlink()
        except PermissionError:  # Windows holds on to a file that is open.
            logger.warning(f"{PDF} is out of date, but open. Close it, and build again.")
            return
        stamp.unlink()
        logger.info(f"removed {PDF}, as the book has changed. 'python -m lspc_book.pdf' makes it.")


def has_pdf(app: Sphinx) -> bool:
    return Path(app.outdir, PDF).exists()


def offer_pdf(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    context["has_pdf"] = has_pdf(app)


def setup(app: Sphinx) -> None:
    app.connect("env-updated", remove_stale_pdf)
    app.connect(SURROUND, lambda app: repr(has_pdf(app)))
    app.connect("html-page-context", offer_pdf)
