import numpy as np
import pytest
import sklearn.metrics

from lspc_helpers import fmt, log_loss


@pytest.mark.parametrize(
    "x, digits, text",
    [
        (1977 / 2400, 4, "0.8238"),
        (np.nextafter(0.82375, 0), 4, "0.8238"),
        (np.nextafter(0.82365, 1), 4, "0.8236"),
        (0.8237499, 4, "0.8237"),
        (100 * 761 / 800, 2, "95.12"),
        (100 * 755 / 800, 2, "94.38"),
        (-0.125, 2, "-0.12"),
        (2.5, 0, "2"),
        (np.int64(3), 2, "3.00"),
        (np.float32(0.5), 1, "0.5"),
        (-1e-9, 4, "0.0000"),
        (3.25e-9, 10, "0.0000000032"),
        (1e30, 1, "1" + "0" * 30 + ".0"),
        (123456789012.375, 3, "123456789012.375"),
        (1 / 3, 15, "0.333333333333333"),
        (np.nan, 4, "nan"),
        (-np.inf, 4, "-inf"),
    ],
)
def test_fmt(x, digits, text):
    assert fmt(x, digits) == text


def test_fmt_does_not_depend_on_the_order_of_summation():
    rng = np.random.default_rng(0)
    splits = rng.multinomial(1977, np.full(8, 1 / 8), size=200)
    assert {fmt(np.cumsum(right / 300)[-1] / 8) for right in splits} == {"0.8238"}


def test_log_loss_by_hand():
    assert log_loss(["b", "a"], [[0.5, 0.5], [0.25, 0.75]]) == pytest.approx(np.log(8) / 2)


def test_a_probability_of_zero_has_a_finite_cost():
    assert fmt(log_loss([1], [[1, 0]], classes=[0, 1]), 2) == "34.54"


def test_rounded_probabilities_are_taken():
    assert log_loss([0], [[0.33, 0.33, 0.33]], [0, 1, 2]) == pytest.approx(-np.log(0.33))


def test_classes_name_the_columns():
    assert log_loss(["a"], [[0.1, 0.2, 0.7]], ["c", "a", "b"]) == pytest.approx(-np.log(0.2))


@pytest.mark.parametrize("n_classes", [2, 5])
def test_log_loss_agrees_with_scikit_learn(n_classes):
    rng = np.random.default_rng(0)
    y, proba = rng.integers(n_classes, size=100), rng.dirichlet(np.ones(n_classes), 100)
    assert log_loss(y, proba) == pytest.approx(sklearn.metrics.log_loss(y, proba), rel=1e-12)


@pytest.mark.parametrize(
    "y, proba, classes, message",
    [
        ([0, 1, 1], [[0.5, 0.5]] * 2, None, "3 labels"),
        ([1, 1], [[0.5, 0.5]] * 2, None, "pass classes="),
        ([0, 2], [[0.5, 0.5]] * 2, [0, 1], "Unknown class 2"),
        ([0, 1], [[np.nan, 0.5]] * 2, None, "NaN"),
        ([0, 1], [0.5, 0.5], None, "2D"),
        ([0, 1], [[3, -2], [-1, 2]], None, r"probabilities.*row 0 is \[3, -2\]"),
        ([0, 1], [[0.5, 0.5], [0.9, 0.9]], None, "probabilities.*row 1"),
        ([0, 1], [[50, 50], [10, 90]], None, "probabilities"),
        ([0, 1], [[1.01, 0], [0, 1]], None, "probabilities"),
        ([[1, 0], [0, 1]], [[0.5, 0.5]] * 2, None, "1d array"),
    ],
)
def test_log_loss_names_bad_input(y, proba, classes, message):
    with pytest.raises(ValueError, match=message):
        log_loss(y, proba, classes)
