"""Tables of noise get the baseline's score, and honest tables keep theirs."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from lspc_helpers import KNN, compare, load_table
from lspc_helpers.own_data.folds import careful_folds, plain_folds


def noise(rng, columns=3):
    table = pd.DataFrame(rng.normal(50, 5, (150, columns)).round(2))
    return table.assign(kind=rng.choice(["a", "b"], 150))


def by_class(rng, extra):
    return noise(rng).sort_values("kind").assign(extra=extra)


def ratings(rng, rows, kind):
    return pd.DataFrame(rng.integers(1, 6, (rows, 4))).assign(kind=kind)


def twice(table, change):
    return pd.concat([table, change(table)], ignore_index=True)


def filled_for_a(rng, share):
    table = noise(rng, 1)
    return table.assign(extra=np.where((table.kind == "a") & (rng.random(150) < share), "yes", ""))


def walks(rng):
    table = pd.DataFrame(rng.normal(size=(1000, 3)).cumsum(axis=0).round(2))
    return table.assign(kind=np.repeat(rng.choice(["a", "b"], 50), 20))


def relabeled(table):
    return table.assign(kind=table.kind.where(table.index % 10 > 0, "a"))


def nudged(table):
    return (table.drop(columns="kind") + 0.03).assign(kind=table.kind)


NOISE = {
    "row number": lambda rng: by_class(rng, range(150)),
    "row number, shuffled": lambda rng: by_class(rng, range(150)).sample(150, random_state=rng),
    "time": lambda rng: by_class(rng, rng.exponential(3, 150).cumsum().round(1)),
    "filled for one class": lambda rng: filled_for_a(rng, 1),
    "filled for most of one": lambda rng: filled_for_a(rng, 0.8),
    "the label again": lambda rng: noise(rng).assign(extra=lambda table: table.kind == "a"),
    "rare class copied": lambda rng: pd.concat(
        [ratings(rng, 500, "a"), *[ratings(rng, 25, "b")] * 20]
    ),
    "pasted": lambda rng: twice(noise(rng), lambda table: table),
    "pasted and rounded": lambda rng: twice(noise(rng), lambda table: table.round(1)),
    "pasted and rounded coarsely": lambda rng: twice(noise(rng, 2), lambda table: table.round()),
    "pasted and nudged": lambda rng: twice(noise(rng), nudged),
    "pasted and relabeled": lambda rng: twice(noise(rng), relabeled),
    "pasted as a batch": lambda rng: twice(
        noise(rng, 12).assign(batch=1), lambda t: t.assign(batch=2)
    ),
    "pasted across groups": lambda rng: twice(noise(rng), lambda t: t).assign(
        site=rng.integers(10, size=300)
    ),
    "random walks": walks,
}


@pytest.mark.parametrize("case", NOISE)
def test_noise_scores_as_a_guess_does_and_the_flattering_score_stands_beside_it(tmp_path, case):
    scores, flattering = [], []
    for seed in range(3):
        (table := NOISE[case](np.random.default_rng(seed))).to_csv(tmp_path / "t.csv", index=False)
        data = load_table(tmp_path / "t.csv", "kind", groups="site" if "site" in table else None)
        options = {"groups": data.groups, "doubtful": data.doubtful}
        result = compare({"KNN": KNN(1)}, data.X, data.y, **options)["KNN"]
        scores.append(np.mean(result.balanced_accuracy))
        flattering.append(float(re.search(r"face value: accuracy ([\d.]+),", result.note)[1]))
    assert np.mean(scores) < 0.6 and np.mean(flattering) > 0.75


def test_a_column_that_was_left_out_comes_back_as_the_warning_says(tmp_path):
    days = pd.date_range("2024", periods=150, freq="2D").strftime("%Y%m%d")
    table = by_class(np.random.default_rng(0), range(150)).assign(day=days)
    table.to_csv(path := tmp_path / "t.csv", index=False)
    dates, counter = load_table(path, "kind").warnings
    assert "'day' holds dates" in dates
    data = load_table(path, "kind", **eval(f"dict({re.search(r'keep=.*]', counter)[0]})"))
    assert list(data.X.extra) == list(range(150)) and data.doubtful.empty


def assert_plain_folds(X, y):
    splits, reasons = careful_folds(pd.DataFrame(X), np.asarray(y), 5, None)
    assert reasons == []
    np.testing.assert_equal(splits, plain_folds(np.asarray(y), 5))


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_real_tables_raise_no_doubt(tmp_path, name):
    table = getattr(datasets, f"load_{name}")(as_frame=True).frame
    table.to_csv(tmp_path / "t.csv", index=False)
    data = load_table(tmp_path / "t.csv", "target")
    assert data.warnings == []
    assert_plain_folds(data.X, data.y)


def test_a_measurement_is_kept_though_it_sorts_the_file_or_parts_the_classes(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"mass": np.sort(rng.normal(size=300))})
    table["kind"] = table.mass + rng.normal(0, 0.5, 300) > 0
    table["age"] = rng.integers(20, size=300) + 20 * table.kind
    table.to_csv(tmp_path / "t.csv", index=False)
    data = load_table(tmp_path / "t.csv", "kind")
    assert list(data.X) == ["mass", "age"]
    assert_plain_folds(data.X, data.y)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("columns", "values"), [(1, 40), (2, 3), (3, 5), (8, 2)])
def test_few_values_that_repeat_by_nature_are_no_copies(seed, columns, values):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.integers(values, size=(400, columns)))
    one_hot, doubled = pd.get_dummies(X.astype(str)), np.column_stack([X, 2 * X])
    y = X[0] + rng.normal(0, 2 * X[0].std(), len(X)) > X[0].mean()
    for table, labels in [(X, y), (X, X[0] > 0), (one_hot, y), (doubled, y)]:
        assert_plain_folds(table, labels)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("columns", "values", "again"), [(3, 500, 100), (3, 500, 10), (1, 10**6, 100), (9, 5, 50)]
)
def test_copies_do_not_change_what_is_held_out(seed, columns, values, again):
    rng = np.random.default_rng(seed)
    X, y = pd.DataFrame(rng.integers(values, size=(100, columns))), rng.random(100) < 0.5
    rows = np.r_[:100, :again]
    splits, _reasons = careful_folds(X.iloc[rows], y[rows], 5, None)
    assert [set(rows[test]) for _, test in splits] == [set(test) for _, test in plain_folds(y, 5)]
