"""The questions as they are written. pages/test_asking.py has them in the browser."""

import re
from collections import Counter

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from project import CHAPTERS, ROOT, read_notebook

from lspc_book.asking.format import ENGLISH_VERSIONS, QuestionError, find_questions
from lspc_book.translation import catalogs
from lspc_book.translation.pages import translated

QUESTIONS = {path: find_questions(read_notebook(path)) for path in CHAPTERS}
every_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
SAMPLE = """## Sums

**1.** What is 2 + 3?

- (a) 6
- (b) 5

<details>
<summary>Answer</summary>

**(b)** Count on.

- (a) That is the product.

</details>

<!-- taught in: Sums -->"""


def parse(markdown):
    return find_questions(new_notebook(cells=[new_markdown_cell(markdown, id="one")]))


def test_a_question_is_read():
    (question,) = parse(SAMPLE)
    assert (question.name, question.stem, question.key) == ("one", "**1.** What is 2 + 3?", "b")
    assert (question.options, question.heading) == ([("a", "6"), ("b", "5")], "Sums")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("**(b)** ", "", "must begin with the letter"),
        ("**(b)**", "**(c)**", "must begin with the letter"),
        ("- (b) 5", "- (c) 5", "in order, and has a, c"),
        ("- (b) 5", "- (a) 5", "in order, and has a, a"),
        ("- (a) 6\n", "", "in order, and has b"),
        ("- (a) That is the product.", "", r"each wrong option \(a\), and has none"),
        ("**1.** What is 2 + 3?", "", "no paragraph above"),
        ("details>", "div>", "no <details>"),
        ("in: Sums", "in: Products", "no such heading"),
    ],
)
def test_a_malformed_question_is_named(old, new, cause):
    with pytest.raises(QuestionError, match=f"^cell 1 .*{cause}"):
        parse(SAMPLE.replace(old, new))


@pytest.mark.parametrize(
    "markdown",
    [
        "**Predict.** More?\n\n<details>\n<summary>What happened</summary>\n\nYes.\n\n</details>",
        "Do both parts.\n\n- (a) Derive it.\n- (b) Run it.",
        f"```markdown\n{SAMPLE}\n```",
    ],
    ids=["no options", "a plain list", "an example in a fence"],
)
def test_other_markdown_is_left_alone(markdown):
    assert parse(markdown) == []


def test_a_stored_answer_outlives_new_words_but_not_a_new_question():
    def version(*edits):
        text = SAMPLE
        for old, new in edits:
            text = text.replace(old, new)
        return parse(text)[0].version

    assert version(("**1.** What is", "**4.** Work out"), ("Count on", "Add")) == version()
    assert version(("2 + 3", "1 + 4")) != version()
    assert version(("**(b)**", "**(a)**"), ("- (a) That", "- (b) That")) != version()


@every_chapter
def test_a_chapter_asks_five_and_each_prediction_has_a_tested_key(path):
    source = "\n".join(cell.source for cell in read_notebook(path).cells)
    predictions = [question.experiment for question in QUESTIONS[path] if question.experiment]
    assert len(QUESTIONS[path]) >= 5 and len(predictions) == source.count("**Predict.**")
    keys = (ROOT / "tests" / "pages" / "keys" / f"test_key_{path.stem}.py").read_text("utf-8")
    assert set(re.findall(r"def test_(\w+)\(settled", keys)) == set(predictions)


def in_edition(path, language):
    known = catalogs.usable(catalogs.read(language, path.stem))
    return nbformat.reads(translated(path, known.get), 4)


@pytest.mark.parametrize("language", ["en", *catalogs.languages()])
def test_no_habit_of_guessing_scores_over_45_percent(language):
    wins, total = Counter(), 0
    for path in CHAPTERS:
        for question in find_questions(in_edition(path, language)):
            lengths = {letter: len(text) for letter, text in question.options}
            guesses = {"longest": max, "shortest": min}
            wins.update(
                k for k, f in guesses.items() if f(lengths, key=lengths.get) == question.key
            )
            wins[question.key] += 1
            total += 1
    assert max(wins.values()) <= 0.45 * total, wins


@every_chapter
@pytest.mark.parametrize("language", catalogs.languages())
def test_an_edition_asks_the_same_questions(path, language):
    def outline(questions):
        return [(q.name, q.key, len(q.options), q.heading.strip()) for q in questions]

    notebook = in_edition(path, language)
    assert outline(find_questions(notebook)) == outline(QUESTIONS[path])
    assert notebook.metadata[ENGLISH_VERSIONS] == {q.name: q.version for q in QUESTIONS[path]}
