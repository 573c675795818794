"""test_key_CHAPTER.py has a test_EXPERIMENT for each prediction, which puts its options to the
experiment's own results."""

import re

import pytest

from lspc_book.asking.format import find_questions


class Settled:
    def __init__(self, chapter, name):
        (self.picture,) = (p for p in chapter.experiments if p.experiment.name == name)
        (self.question,) = (q for q in find_questions(chapter.notebook) if q.experiment == name)

    def text(self, **settings):
        frame = self.picture.settings.index(self.picture.experiment.complete(settings))
        return self.picture.texts()[frame]

    def numbers(self, **settings):
        text = self.text(**settings).replace("−", "-")
        return [float(n) for n in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", text)]

    def check(self, **borne_out):
        """Given whether the results bear out each option, only the key must be."""
        assert list(borne_out) == [letter for letter, _ in self.question.options]
        assert [letter for letter in borne_out if borne_out[letter]] == [self.question.key]


@pytest.fixture
def settled(request, chapters):
    chapter = chapters[request.path.stem.removeprefix("test_key_")]
    return Settled(chapter, request.node.name.removeprefix("test_"))
