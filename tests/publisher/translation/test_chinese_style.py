"""The Chinese keeps to its terms, and to the rules in docs/translating.md."""

import csv
import re
from collections import defaultdict

import pytest
from markdown_it import MarkdownIt
from project import ROOT

from lspc_book.translation import catalogs

with (catalogs.TRANSLATIONS / "zh" / "terms.csv").open(encoding="utf-8-sig") as file:
    TERMS = list(csv.DictReader(file))
ROW = re.compile(r'\| \*\*(.+?)\*\* <span lang=".+?">(.+?)</span>')
MENTION = re.compile("“[^”]{1,12}”|<small>.*?</small>")  # Such as a term's other names.


@pytest.fixture(scope="module")
def entries():
    return [
        (name, role, english, text)
        for name in [*catalogs.source_files(), *catalogs.PACKAGES]
        for (english, role), text in catalogs.usable(catalogs.read("zh", name)).items()
    ]


def retired(text):
    own = MENTION.sub("", text)
    return {
        word: term["Write"] for term in TERMS for word in term["Retired"].split() if word in own
    }


def test_a_retired_word_is_caught_unless_it_is_only_mentioned():
    assert retired("拓宽街道，又称“装袋法”") == {"街道": "间隔带"}


def test_no_retired_word_is_used(entries):
    texts = [(name, text) for name, _, _, text in entries]
    texts.append(("README.zh.md", (ROOT / "README.zh.md").read_text(encoding="utf-8")))
    assert [(name, text, words) for name, text in texts if (words := retired(text))] == []


def test_both_glossaries_have_the_listed_terms(entries):
    listed = {term["English"]: term["Write"] for term in TERMS}
    rows = [(ROW.match(english), ROW.match(text)) for _, _, english, text in entries]
    rows = [(*ours.groups(), theirs[1]) for ours, theirs in rows if ours]
    assert len(rows) > 100 and len(listed.keys() & {english for english, _, _ in rows}) > 10
    for english, in_english_edition, in_chinese_edition in rows:
        assert in_english_edition == in_chinese_edition == listed.get(english, in_english_edition)


def test_a_paragraph_that_recurs_is_translated_alike(entries):
    translations = defaultdict(set)
    for _, role, english, text in entries:
        if role == "prose" and not english.startswith("#"):
            translations[english].add(text)
    assert [texts for texts in translations.values() if len(texts) > 1] == []


def test_prose_has_no_italics_and_no_space_after_a_bold_lead_in(entries):
    markdown = MarkdownIt()
    for name, role, _, text in entries:
        if role == "prose":
            assert "<em>" not in markdown.renderInline(re.sub(r"(?s)\$.*?\$|`.*?`", "x", text)), (
                name
            )
            assert not re.search(r"[一-鿿。：？”]\*\* +[一-鿿]", text), (name, text)
