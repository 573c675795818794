"""Find the passages of a Markdown text, and replace them."""

import re
from collections.abc import Callable

# A fenced block, a comment and nbgrader's markers stay as they are. A heading and a table's row
# are each a passage, and so is any other run of lines.
KEPT = r"(?P<fence>```+).*?^(?P=fence)$|<!--.*?-->$|(?:===|###) (?:BEGIN|END) [A-Z =]+$"
LINE = r"(?:\||\#+\ )[^\n]*"
PIECE = re.compile(
    rf"(?ms)^(?:{KEPT})|^(?P<passage>{LINE}|[^\n]+(?:\n(?!{LINE}|```|<!--|===)[^\n]+)*)"
)
GIVEN = re.compile(r"\s*<!--.*?-->$")
NOT_WORDS = re.compile(r"(?s)\$\$.*?\$\$|\$.*?\$|</?\w+>|`.*?`")
END = re.compile(r"(?: *\||</summary>)?$")


def rewrite_prose(markdown: str, translate: Callable[[str], str | None], mark: str = "") -> str:
    """Replace each passage. One for which translate gives None stays, followed by the mark."""

    def replace(piece: re.Match[str]) -> str:
        if piece[0].startswith("```{experiment}"):  # It holds the experiment's question.
            opening, _, content = piece[0].removesuffix("```").partition("\n")
            return f"{opening}\n{rewrite_prose(content, translate, mark)}```"
        english = GIVEN.sub("", piece["passage"] or "")
        if not (re.search("[A-Za-z]{2}", NOT_WORDS.sub("", english)) or "\\text{" in english):
            return piece[0]
        text = translate(english) or _marked(english, mark)
        if english.startswith("#"):  # From this, switch.py gives the section its English id.
            text += f" <!-- {english.lstrip('# ')} -->"
        return text + piece[0][len(english) :]

    return PIECE.sub(replace, markdown)


def _marked(english: str, mark: str) -> str:
    note = f'<small class="untranslated">{mark}</small>'
    if english.endswith("$$"):
        return f"{english}\n\n{note}"
    return END.sub(lambda end: f" {note}{end[0]}", english, count=1)
