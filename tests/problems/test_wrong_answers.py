"""Typical wrong answers fail the checks that a student sees, with a message that fits."""

import re

import pytest
from problem_sets import NUMBERS, execute, has, is_check, name, solved, source

from lspc_book.handouts.problems import without_solutions

# For each answer: a piece of the solution, a student's version of it, and part of the message.
SLIPS = {
    (1, "perceptron"): [
        ("<= 0", "< 0", "never left zero"),
        ("w + label * x", "w + x", "should lower"),
        ("b + label", "b", "bias has to learn"),
        ("label * (w @ x + b) <= 0", "True", "already right"),
        ("w @ x + b", "w @ x", "include the bias"),
        ("range(passes)", "range(1)", "several are not"),
    ],
    (1, "vote"): [
        ("np.unique(y)])", "np.unique(y[voters])])", "gets no vote"),
        ("totals / totals.sum()", "totals", "not shares"),
        ("[:k]", "", "only k rows"),
        ("1 / distances[voters]", "np.ones(k)", "same say"),
        ("1 / distances[voters]", "1 / distances[voters] ** 2", "Squared distances"),
        ("1 / distances[voters]", "distances[voters]", "shrink"),
    ],
    (1, "agreement"): [
        ("change(X_new)", "X_new", "new rows as well"),
        ("np.mean", "np.sum", "share of 1"),
        ("np.mean(before == after)", "1.0", "row by row"),
    ],
    (1, "folds"): [
        ("np.random.default_rng(0).permutation", "np.arange", "Keep the shuffle"),
        ("np.array_split(order, folds)", "np.arange(len(X)).reshape(-1, folds).T", "shuffle"),
        ("np.mean(accuracies)", "max(accuracies)", "mean of the accuracies"),
        ("y[training]", "y[: len(training)]", "lost their labels"),
    ],
    (2, "lift"): [
        ("np.ones(len(X)), ", "", "At the origin"),
        ("np.sqrt(2)", "2", "enters it twice"),
        (", products]", ", X**2]", "term that mixes"),
        (", products]", ", X**2, 2**0.5 * X[:, 0] * X[:, 1]]", "more do not"),
    ],
    (2, "best-w"): [
        ("min(2 * C * d, 1 / d)", "2 * C * d", "large C"),
        ("2 * C * d", "C * d", "its own hinge loss"),
        ("min(2 * C * d, 1 / d)", "2 * C * d if C < 1 else 1 / d", "at the wrong C"),
    ],
    (2, "posterior"): [
        ("np.log(priors)", "np.zeros(len(priors))", "Where is the prior"),
        ("np.log(priors)", "priors", "their logarithms"),
        ("cov[known][:, known]", "cov[known, known]", "lost the correlations"),
        ("roads / roads.sum()", "roads", "add up to 1"),
        ("known = ~np.isnan(x)", "x = np.nan_to_num(x); known = x == x", "Don't fill a gap"),
        ("logs - logs.max()", "logs", "round to 0"),
    ],
    (2, "disagreement"): [
        ("range(i)", "range(len(predictions))", "with itself"),
        ("np.mean(predictions[i] !=", "np.sum(predictions[i] !=", "share of rows"),
        ("range(i)", "range(i)[-1:]", "every pair"),
    ],
    (2, "shared"): [
        ("priors[-1] * dev", "1 / len(set(y)) * dev", "weighted by size"),
        ("deviations / len(own)", "deviations / (len(own) - 1)", "divide by"),
    ],
    (3, "gradient"): [
        ("(q - u)", "(u - q)", "sign"),
        ("(q - u)", "(q - u) / len(u)", "averaged"),
        (" * (1 - 2 * eps) * p * (1 - p) / (q * (1 - q))", "", "three links"),
    ],
    (3, "actions"): [
        ("argmin", "argmax", "most probable class"),
        ("P @ costs", "P @ costs.T", "swapped"),
        ("P @ costs", "costs[P.argmax(axis=1)]", "not just the most probable"),
        ("P @ costs", "P @ costs[:, : len(costs)]", "more actions"),
    ],
    (3, "own-centers"): [
        ("X[y == c]", "X", "still share"),
        ("(X, centers, h)", "(X, centers, h) * (y == c)[:, None]", "never sees a 0"),
        ("np.column_stack(columns)", "np.column_stack(columns).clip(0)", "before clipping"),
        ("lam * np.eye(len(centers))", "lam", "diagonal"),
    ],
    (3, "limit"): [
        (" / scores.sum(axis=1, keepdims=True)", "", "still scores"),
        ("K_new @ K.T @ Y", "np.ones((len(K_new), 1)) * Y.mean(axis=0)", "weights first"),
    ],
    (3, "auc"): [
        ("below + not_above", "2 * below", "scores are equal"),
        ("2 * len(negatives)", "len(negatives)", "colleague's was right"),
        (
            "below + not_above",
            "(np.sign(scores[truth, None] - negatives) + 1).sum(1)",
            "all the pairs",
        ),
    ],
    (4, "align"): [
        ("X[task == name]", "X_new[task_new == name]", "from the training rows"),
        ("own.std(axis=0)", "X.std(axis=0)", "its own spread"),
        ("own.std(axis=0)", "own.std()", "change of units"),
        ("own.std(axis=0)", "own.std(axis=0, ddof=1)", "divides by n"),
        ("np.empty(X_new.shape)", "X_new", "into a new array"),
    ],
    (4, "hospitals"): [
        ("all_KtK - KtK + penalty, all_KtY - KtY", "all_KtK + penalty, all_KtY", "own rows"),
        ("penalty = lam", "penalty = (len(KtKs) - 1) * lam", "too strong"),
        ("all_KtY - KtY", "all_KtY", "other hospitals' rows"),
    ],
    (4, "calibration"): [
        (
            "p[rows].mean() - happened[rows].mean()",
            "abs(p - happened)[rows].mean()",
            "within a bin",
        ),
        ("* abs(", "* (", "must not cancel"),
        ("rows.mean() *", "1 / len(set(which)) *", "not weighted"),
        ("np.unique(which)", "range(bins)", "empty bin"),
        ("bins - 1", "bins", "exactly 1"),
        ("(p * bins)", "(p * bins - 1e-9)", "upper one"),
    ],
    (4, "shift"): [
        ("X.mean(axis=0) - np.mean(expected, axis=0)", "X[0] - expected[0]", "same say"),
        ("for name in said", "for name in usual", "two different words"),
    ],
    (5, "aside"): [
        ("np.isin(groups, chosen)", "rng.random(len(groups)) < share", "both sides"),
        ("np.isin(groups, chosen)", "np.flatnonzero(np.isin(groups, chosen))", "True or False"),
        ("replace=False", "replace=True", "none of them twice"),
        ("round(", "int(", "Round their number"),
        ("rng = np.random.default_rng(seed)", "rng = np.random.default_rng(0)", "Every seed"),
    ],
    (5, "gaps"): [
        ("X[~test]", "X", "test rows helped"),
        ("np.nanmean", "np.mean", "no gaps left"),
        (", axis=0", "", "leave its mean"),
        (
            "np.nanmean(X[~test], axis=0)",
            "np.nanmean(X[~test], axis=0) * ~test[:, None]",
            "filled by another",
        ),
    ],
}
# Handing in the colleague's function as it is.
UNMENDED = [
    (1, "folds", "cross_validated_accuracy = colleagues_accuracy", "had been trained on"),
    (2, "shared", "fit_shared = colleagues_fit", "Moving one whole class"),
    (3, "auc", "sorted_auc = colleagues_auc", "another order"),
    (4, "shift", "labeled_shift = colleagues_shift", "same mix of words"),
    (5, "gaps", "fill_gaps = colleagues_fill", "no label to consult"),
]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # Wrong answers divide by 0.


def text(notebook, cell_name):
    return next(cell.source for cell in notebook.cells if name(cell) == cell_name)


def complaint(number, answer, code):
    """Return what the student's copy of the check says about this code."""
    names = dict(solved(number)[0])
    execute(code, names)
    with pytest.raises(AssertionError) as failure:
        execute(text(without_solutions(source(number)), f"{answer}-check"), names)
    return str(failure.value)


@pytest.mark.parametrize(
    ("number", "answer", "right", "wrong", "message"),
    [(*problem, *slip) for problem, slips in SLIPS.items() for slip in slips],
)
def test_a_slip_is_named(number, answer, right, wrong, message):
    solution = text(source(number), answer)
    assert right in solution
    assert message in complaint(number, answer, solution.replace(right, wrong))


@pytest.mark.parametrize(("number", "answer", "code", "message"), UNMENDED)
def test_an_unmended_bug_is_named(number, answer, code, message):
    assert message in complaint(number, answer, code)


@pytest.mark.parametrize(("number", "answer"), SLIPS)
def test_a_forgotten_return_gets_a_sentence(number, answer):
    code = text(source(number), answer).replace("    return ", "    result = ")
    assert re.fullmatch(r"[A-Z].*\.", complaint(number, answer, code))


@pytest.mark.parametrize("copy", ["sklearn.base.clone", "copy.deepcopy"])
def test_cross_validation_may_copy_the_model_for_each_fold(copy):
    names = dict(solved(1)[0])
    code = text(source(1), "folds").replace("model.fit", f"model = {copy}(model).fit")
    assert copy in code
    execute(f"import copy, sklearn.base\n{code}", names)
    assert execute(text(source(1), "folds-check"), names) == "The check passes.\n"


def test_every_checked_answer_has_its_slips():
    for number in NUMBERS:
        cells = source(number).cells
        answers = {name(cell) for cell in cells if has(cell, "solution") and not has(cell, "grade")}
        assert answers == {answer for n, answer in SLIPS if n == number}
        assert {f"{answer}-check" for answer in answers} == set(map(name, filter(is_check, cells)))
