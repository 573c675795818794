"""The glossary's rows, and scripts that follow its links and search for its terms."""

import re

from project import ROOT

GLOSSARY = (ROOT / "book" / "glossary.md").read_text(encoding="utf-8")
ROW = r'(?m)^\| \*\*(.+?)\*\* <span lang="zh-Hans">(.+?)</span> \|.*\| (\[.*) \|$'
TERMS = re.findall(ROW, GLOSSARY)
LINKS = """() => [...document.querySelectorAll('article tr:has([lang])')].map(row =>
    [...row.lastElementChild.querySelectorAll('a')].map(link => link.href))"""
FIRST_RESULTS = """queries => queries.map(query => {
    const input = document.querySelector('.bd-search-container input');
    input.value = query;
    input.dispatchEvent(new Event('input'));
    const first = document.querySelector('#search-results li');
    return [first?.querySelector('a').href, !!first?.querySelector('p mark')];
})"""
