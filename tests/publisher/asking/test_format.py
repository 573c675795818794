"""How a question is read from its Markdown."""

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from lspc_book.asking.format import QuestionError, find_questions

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
