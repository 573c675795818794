"""Pages of students' work: their text stays text, and mathematics needs no network."""

import html
import re
from typing import Any

from jinja2 import DictLoader, pass_context
from math_core import LatexError, LatexToMathML
from nbconvert.exporters import HTMLExporter
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

HEADING_ID = re.compile(r"(?m)^(#+ .*) <!--.*-->$")  # A translated heading carries its English.


class Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        try:
            return super().image(text, url, title)
        except InvalidNotebook:  # A pasted picture that an editor has dropped.
            return f"<code>{html.escape(url)}</code>"

    def inline_math(self, body: str) -> str:
        return _mathml(body, block=False)

    def block_math(self, body: str) -> str:
        return _mathml(body, block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", block=True)


def _mathml(latex: str, block: bool) -> str:
    try:
        return LatexToMathML().convert_with_local_state(latex, displaystyle=block)
    except LatexError:
        return f"<code>{html.escape(latex)}</code>"


@pass_context
def markdown_to_html(context: Any, source: str) -> str:
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = Renderer(escape=True, attachments=attachments, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(HEADING_ID.sub(r"\1", source))


class FeedbackPage(HTMLExporter):
    def __init__(self, **options: Any) -> None:
        no_mathjax = DictLoader({"mathjax.html.j2": "{% macro mathjax() %}{% endmacro %}"})
        super().__init__(extra_loaders=[no_mathjax], **options)
