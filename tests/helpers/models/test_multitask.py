import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import NearestCentroid

from lspc_helpers import LSPC, MultiTaskLSPC, fmt, related_tasks

TRAIN, TEST, MEANS = related_tasks()
TASKS = range(1, 9)
X_NEW, Y_NEW = TRAIN.X[TRAIN.task == 8], TRAIN.y[TRAIN.task == 8]


def alone(train, test, model):
    """Return whether each test row is right when each task learns by itself."""
    predicted = [
        model.fit(train.X[train.task == t], train.y[train.task == t]).predict(
            test.X[test.task == t]
        )
        for t in TASKS
    ]
    return np.concatenate(predicted) == test.y


def shared(train, test, **settings):
    return MultiTaskLSPC(**settings).fit(*train).predict(test.X, test.task) == test.y


def by_task(right):
    return " ".join(fmt(right[TEST.task == t].mean(), 3)[1:] for t in TASKS)


def seven_tasks(**settings):
    return MultiTaskLSPC(**settings).fit(*(column[TRAIN.task < 8] for column in TRAIN))


def new_scores(model, task="new"):
    return model.raw_scores(X_NEW, [task] * len(X_NEW))


def test_alone_against_shared():
    single, together = alone(TRAIN, TEST, LSPC(h=0.5)), shared(TRAIN, TEST)
    assert (single.sum(), together.sum()) == (1884, 1977)
    assert by_task(single) == ".867 .860 .700 .743 .783 .803 .807 .717"
    assert by_task(together) == ".837 .843 .803 .803 .813 .813 .837 .840"
    assert shared(TRAIN, TEST, align=False).sum() == 1559
    assert shared(TRAIN, TEST, private=False).sum() == 1972
    assert alone(TRAIN, TRAIN, LSPC(h=0.5)).all()


def test_the_lam_sweep():
    sweep = [fmt(shared(TRAIN, TEST, lam=lam).mean()) for lam in (0.001, 0.01, 0.1, 0.3, 1, 3, 10)]
    assert sweep == ["0.7188", "0.7629", "0.8071", "0.8183", "0.8238", "0.8225", "0.8200"]


def test_the_raw_scores_of_the_first_task():
    scores = MultiTaskLSPC().fit(*TRAIN).raw_scores(TEST.X[:300], TEST.task[:300])
    sums = scores.sum(axis=1, keepdims=True)
    assert (scores < 0).sum() == 294
    values = [scores.min(), scores.max(), np.median(sums), (scores / sums).min()]
    assert [fmt(value) for value in values] == ["-0.2996", "1.3888", "0.9344", "-12.8816"]


@pytest.mark.parametrize(
    "data, h, seed_3, means",
    [
        ({}, 0.5, ["0.7850", "0.8238"], ["0.7828", "0.8127"]),
        # The last is 91,278 of 120,000, exactly 0.76065, and fmt rounds ties to the even digit.
        ({"rot": 0.8}, 0.5, ["0.7733", "0.6825"], ["0.7821", "0.7606"]),
        ({"n_per": 8}, 0.5, ["0.8008", "0.8450"], ["0.7999", "0.8359"]),
        ({"n_per": 30}, 0.5, ["0.8417", "0.8567"], ["0.8294", "0.8532"]),
        ({}, 3, ["0.8150", "0.8021"], ["0.8279", "0.8235"]),
    ],
)
def test_the_experiments_over_fifty_seeds(data, h, seed_3, means):
    draws = [related_tasks(seed=seed, **data)[:2] for seed in range(50)]
    table = np.array([[alone(*d, LSPC(h=h)).mean(), shared(*d, h=h).mean()] for d in draws])
    assert [fmt(value) for value in table[3]] == seed_3
    assert [fmt(value) for value in table.mean(axis=0)] == means
    if not data and h == 0.5:
        assert (table[:, 1] > table[:, 0]).sum() == 46


def test_the_private_part_matters_when_the_tasks_differ():
    train, test, _ = related_tasks(rot=0.8)
    assert fmt(shared(train, test, lam=10).mean()) == "0.6658"
    assert fmt(shared(train, test, private=False).mean()) == "0.6596"


def test_the_baselines():
    assert fmt(alone(TRAIN, TEST, NearestCentroid()).mean()) == "0.8233"
    distances = np.linalg.norm(TEST.X[:, None] - MEANS[TEST.task - 1], axis=2)
    assert fmt((distances.argmin(axis=1) == TEST.y).mean()) == "0.8658"


def test_a_shift_of_each_task_matters_only_without_alignment():
    shift = np.random.default_rng(0).normal(0, 1000, (9, 2))
    for align in (True, False):
        model = MultiTaskLSPC(align=align)
        before = model.fit(*TRAIN).raw_scores(TEST.X, TEST.task)
        model.fit(TRAIN.X + shift[TRAIN.task], TRAIN.y, TRAIN.task)
        after = model.raw_scores(TEST.X + shift[TEST.task], TEST.task)
        assert np.allclose(before, after, atol=1e-7) == align


@pytest.mark.parametrize(
    "names",
    [
        list("hgfedcba"),
        [("site", -t) for t in TASKS],
        [1, "1", 2.5, (1, 2), "é", -1, 0, frozenset()],
        list(pd.date_range("2020-01-01", periods=8)),
    ],
)
def test_renaming_tasks_and_classes_only_renames_the_result(names):
    labels = np.array(["z", "y", "x"])
    train_ids, test_ids = ([names[t - 1] for t in rows.task] for rows in (TRAIN, TEST))
    renamed = MultiTaskLSPC().fit(TRAIN.X, labels[TRAIN.y], train_ids)
    expected = MultiTaskLSPC().fit(*TRAIN).predict_proba(TEST.X, TEST.task)
    assert renamed.classes_.tolist() == ["x", "y", "z"]
    assert_allclose(renamed.predict_proba(TEST.X, test_ids)[:, ::-1], expected, atol=1e-7)


def test_rows_may_come_in_any_order():
    rng = np.random.default_rng(0)
    train, test = rng.permutation(len(TRAIN.y)), rng.permutation(len(TEST.y))
    model = MultiTaskLSPC(n_centers=72, shared_lam=0.01)
    expected = model.fit(*TRAIN).raw_scores(TEST.X, TEST.task)
    table = pd.DataFrame({"y": TRAIN.y, "task": TRAIN.task}).iloc[train]
    model.fit(TRAIN.X[train], table.y, table.task)
    assert_allclose(model.raw_scores(TEST.X[test], TEST.task[test]), expected[test], atol=1e-9)


def test_test_rows_do_not_inform_each_other():
    model = pickle.loads(pickle.dumps(MultiTaskLSPC().fit(*TRAIN)))
    one = model.predict_proba(TEST.X[:1], TEST.task[:1])
    assert_allclose(one, model.predict_proba(TEST.X, TEST.task)[:1], atol=1e-10)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize(
    "rows",
    [np.arange(8, 72), np.flatnonzero((TRAIN.task > 1) | (TRAIN.y > 0)), np.tile(range(72), 2)],
    ids=["a task with one row", "a task that lacks a class", "duplicate rows"],
)
def test_degenerate_tasks_give_probabilities_near_and_far(rows, lam):
    model = MultiTaskLSPC(lam=lam).fit(*(column[rows] for column in TRAIN))
    proba = model.predict_proba([*TEST.X, [1e6, -1e6]], [*TEST.task, 1])
    assert (proba >= 0).all()
    assert_allclose(proba.sum(axis=1), 1)
    assert_allclose(proba[-1], 1 / 3)


def test_a_new_task_with_no_labels_is_aligned_and_uses_the_shared_weights():
    model = seven_tasks().add_task("new", X_NEW)
    K = rbf_kernel(X_NEW - X_NEW.mean(axis=0), model.centers_, gamma=2)
    assert_allclose(new_scores(model), K @ model.theta_, atol=1e-9)
    assert_array_equal(new_scores(model.add_task(9, X_NEW, [None] * 9), 9), new_scores(model))


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
@pytest.mark.parametrize("known", [1, 4, 9])
def test_a_new_task_takes_its_mean_from_all_rows_and_its_weights_from_the_labelled(known, missing):
    model = seven_tasks(lam=0.3).add_task("new", X_NEW, [*Y_NEW[:known], *[missing] * (9 - known)])
    K = rbf_kernel(X_NEW - X_NEW.mean(axis=0), model.centers_, gamma=2)
    residuals = (np.eye(3)[Y_NEW] - K @ model.theta_)[:known]
    private = Ridge(0.3, fit_intercept=False).fit(K[:known], residuals)
    assert_allclose(new_scores(model), K @ model.theta_ + private.predict(K), atol=1e-9)


@pytest.mark.parametrize("settings", [{}, {"align": False}, {"private": False}])
def test_add_task_treats_a_task_as_fit_does_and_leaves_the_rest_alone(settings):
    model = MultiTaskLSPC(**settings).fit(*TRAIN)
    theta, scores = model.theta_.copy(), model.raw_scores(TEST.X, TEST.task)
    model.add_task("new", X_NEW, Y_NEW)
    assert_allclose(new_scores(model), new_scores(model, 8), atol=1e-10)
    assert_array_equal(model.theta_, theta)
    assert_allclose(model.raw_scores(TEST.X, TEST.task), scores, rtol=0, atol=1e-13)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ((1, X_NEW), "already in the model"),
        (([8] * 9, X_NEW), "one task id"),
        ((None, X_NEW), "one task id"),
        ((8, X_NEW, [0, 1]), "9 rows but y has 2"),
        ((8, X_NEW, [5] * 9), "Unknown class 5"),
        ((8, X_NEW * np.nan), "NaN"),
        ((8, X_NEW[:, :1]), "1 features"),
    ],
)
def test_a_refused_task_is_not_added(arguments, message):
    model = seven_tasks()
    with pytest.raises(ValueError, match=message):
        model.add_task(*arguments)
    assert list(model.means_) == list(model.deltas_) == [1, 2, 3, 4, 5, 6, 7]


def test_add_task_needs_a_fit():
    with pytest.raises(NotFittedError):
        MultiTaskLSPC().add_task(1, X_NEW)


def test_an_unknown_task_is_named():
    with pytest.raises(ValueError, match="Unknown task 8.*add_task"):
        seven_tasks().predict(TEST.X, TEST.task)


@pytest.mark.parametrize(
    "change, message",
    [
        ({"X": TRAIN.X * np.nan}, "NaN"),
        ({"y": TRAIN.y[1:]}, "inconsistent numbers of samples"),
        ({"task": TRAIN.task[1:]}, "72 rows but task has 71"),
        ({"task": [None, *TRAIN.task[1:]]}, "task contains NaN or None"),
        ({"task": 1}, "one id per row"),
        ({"task": "a" * 72}, "one id per row"),
    ],
)
def test_bad_data_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        MultiTaskLSPC().fit(*TRAIN._replace(**change))


@pytest.mark.parametrize(
    "name, value", [("h", 0), ("lam", -1), ("shared_lam", -1), ("n_centers", 0)]
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        MultiTaskLSPC(**{name: value}).fit(*TRAIN)


def test_too_many_centers():
    with pytest.raises(ValueError, match="10,001 centers are too many"):
        MultiTaskLSPC(n_centers=10_001).fit(*related_tasks(n_per=420)[0])


def test_score_is_the_accuracy():
    assert fmt(MultiTaskLSPC().fit(*TRAIN).score(*TEST)) == "0.8238"
