"""Markdown in students' work: their text stays text, and mathematics needs no network."""

import html
import re
from typing import Any

from jinja2 import pass_context
from math_core import LatexError, LatexToMathML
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


def to_html(source: str, attachments: dict[str, Any] | None = None) -> str:
    renderer = Renderer(escape=True, attachments=attachments or {}, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(HEADING_ID.sub(r"\1", source))


@pass_context
def for_formgrader(context: Any, source: str) -> str:
    return to_html(source, context.get("cell", {}).get("attachments"))
