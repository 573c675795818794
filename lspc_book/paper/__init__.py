"""The book on paper: a page as it stands, and the whole of it as a PDF."""

from sphinx.application import Sphinx

from ..assets import add_folder


def setup(app: Sphinx) -> None:
    add_folder(app, __name__, ["printing", "whole_book", "pdf_link"], ["print.css", "print.js"])
