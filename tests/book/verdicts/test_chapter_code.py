"""The verdicts get what a run of the notebook would give, and cannot miss their target quietly."""

import chapter_code
import numpy as np
import pytest
from project import write_notebook

CODE = """
import numpy as np
rng = np.random.default_rng(0)
first = rng.random()
second = rng.random()
slow = 1 / 0
def scaled(x):
    return factor * x
factor = 2
rows = []
for seed in range(3):
    rows.append(scaled(seed))
@undefined
def picture(ax, factor):
    ax.plot(slow)
    total = factor + scaled(1)
    return str(total)
"""


@pytest.fixture
def book(tmp_path, monkeypatch):
    (tmp_path / "book").mkdir()
    write_notebook(tmp_path / "book" / "toy.ipynb", CODE)
    monkeypatch.setattr(chapter_code, "ROOT", tmp_path)
    return chapter_code.Chapter("toy")


def test_values_are_those_of_a_run_from_the_top_in_whatever_order_they_are_asked_for(book):
    assert [book.second, book.first] == list(np.random.default_rng(0).random(2)[::-1])
    assert book.rows == [0, 2, 4]


def test_a_given_value_reaches_all_that_follows_from_it_and_leaves_the_original(book):
    assert book.given(factor=10).rows == [0, 10, 20]
    assert book.given(factor=10).given(seed=7).rows == [70]
    assert book.rows == [0, 2, 4]


def test_a_statement_can_be_redrawn(book):
    assert book.redrawn(rng=5).second == np.random.default_rng(5).random(2)[1]


def test_an_experiments_arguments_stay_inside_it(book):
    assert book.inside("picture", factor=100).total == 102


def test_a_name_or_a_seed_that_the_notebook_lacks_is_an_error(book):
    for ask in (lambda: book.gone, lambda: book.given(gone=1), lambda: book.redrawn(gone=1)):
        with pytest.raises(AttributeError, match="toy gives no value to gone"):
            ask()
    with pytest.raises(ValueError, match="toy does not draw factor from one seed"):
        book.redrawn(factor=1)
