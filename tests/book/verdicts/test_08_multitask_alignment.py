"""Chapter 8's general claims, on fresh tasks with fresh test rows. Accuracies are in percent."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from redraw import DRAWS, holds, holds_about, holds_on_average

from lspc_helpers import LSPC, MultiTaskLSPC, related_tasks

slow = pytest.mark.slow


@cache
def tasks(seed, **world):
    return related_tasks(seed=seed, test_seed=seed + 1000, **world)[:2]


def each_alone(train, test, h, ridge):
    models = {t: LSPC(h, ridge) for t in np.unique(test.task)}
    for t, model in models.items():
        model.fit(train.X[train.task == t], train.y[train.task == t])
    right = [m.score(test.X[test.task == t], test.y[test.task == t]) for t, m in models.items()]
    return 100 * np.mean(right)


def together(train, test, **settings):
    return 100 * np.mean(MultiTaskLSPC(**settings).fit(*train).predict(test.X, test.task) == test.y)


@cache
def alone(seed, h=0.5, ridge=0.01, **world):
    return each_alone(*tasks(seed, **world), h, ridge)


@cache
def shared(seed, h=0.5, ridge=1e-6, lam=1, align=True, private=True, **world):
    settings = {"h": h, "shared_lam": ridge, "lam": lam, "align": align, "private": private}
    return together(*tasks(seed, **world), **settings)


def gain(seed, **world):
    return shared(seed, **world) - alone(seed, **world)


def fair_gain(seed, **world):
    return gain(seed, h=3, ridge=0.01, **world)


def mean(measure, **world):
    return np.mean([measure(seed, **world) for seed in DRAWS])


@cache
def best_pair(method, n_per):
    """Choose the bandwidth and the ridge as the chapter does, on three other draws."""
    return max(
        product([1, 2, 4, 8], [0.001, 0.03, 1]),
        key=lambda pair: sum(method(seed, *pair, n_per=n_per) for seed in range(100, 103)),
    )


def tuned_gain(seed, n_per):
    solo, joint = (each(seed, *best_pair(each, n_per), n_per=n_per) for each in (alone, shared))
    return joint - solo


@cache
def first_tasks(seed, n_tasks):
    """Return the shared accuracy on the first two tasks, which n_tasks leaves as they are."""
    train, test = tasks(seed, n_tasks=n_tasks)
    test = type(test)(*(part[test.task <= 2] for part in test))
    return together(train, test, h=3, shared_lam=0.01)


@cache
def gain_with_turns_undone(seed):
    train, test = tasks(seed, rot=1.6)
    z, z_test = train.X @ [1, 1j], test.X @ [1, 1j]
    pooled = np.array([z[train.y == label].mean() for label in range(3)]) - z.mean()
    for task in np.unique(train.task):
        own, new = train.task == task, test.task == task
        center = z[own].mean()
        corners = np.array([z[own & (train.y == label)].mean() for label in range(3)]) - center
        turn = np.exp(1j * np.angle(pooled @ corners.conj()))
        z[own], z_test[new] = (z[own] - center) * turn, (z_test[new] - center) * turn
    train = train._replace(X=np.column_stack([z.real, z.imag]))
    test = test._replace(X=np.column_stack([z_test.real, z_test.imag]))
    return together(train, test, h=3, shared_lam=0.01) - alone(seed, h=3, ridge=0.01, rot=1.6)


@slow
def test_a_task_alone_gets_every_training_point_right():
    holds(lambda seed: each_alone(*[tasks(seed)[0]] * 2, 0.5, 0.01) == 100)


def test_sharing_wins_about_46_times_in_50():
    holds_about(46 / 50, lambda seed: gain(seed) > 0)


@cache
def by_task(seed):
    """Return each task's accuracy, alone and shared."""
    train, test = tasks(seed)
    model, solo, joint = MultiTaskLSPC().fit(*train), [], []
    for t in range(1, 9):
        X, y, own = test.X[test.task == t], test.y[test.task == t], train.task == t
        solo.append(LSPC(0.5).fit(train.X[own], train.y[own]).score(X, y))
        joint.append(np.mean(model.predict(X, [t] * len(y)) == y))
    return solo, joint


@slow
def test_sharing_lifts_the_worst_task():
    holds(lambda seed: by_task(seed)[1][np.argmin(by_task(seed)[0])] > min(by_task(seed)[0]))


@slow
def test_sharing_tends_to_pull_the_tasks_together():
    holds_on_average(lambda seed: np.std(by_task(seed)[0]) - np.std(by_task(seed)[1]))


@slow
def test_even_with_a_tiny_penalty_private_weights_do_not_repair_an_unaligned_model():
    holds(lambda seed: shared(seed, align=False, lam=0.001) < alone(seed) - 5)


def test_sharing_without_aligning_is_much_worse_than_learning_alone_but_no_guess():
    holds(lambda seed: 50 < shared(seed, align=False) < alone(seed) - 5)


@slow
@slow
def test_unaligned_tasks_contradict_one_another_even_with_a_center_on_every_point():
    settings = {"align": False, "n_centers": 72, "shared_lam": 0.01}
    holds(lambda seed: together(*tasks(seed), **settings) < alone(seed) - 5)


def test_a_larger_lam_shrinks_the_private_weights():
    def size(seed, lam):
        return np.abs(MultiTaskLSPC(lam=lam).fit(*tasks(seed)[0]).deltas_[3]).max()

    holds(lambda seed: size(seed, 10) < size(seed, 0.001))


def test_with_a_tiny_lam_sharing_is_below_learning_alone():
    holds(lambda seed: shared(seed, lam=0.001) < alone(seed))


@slow
def test_turns_cost_sharing_more_than_learning_alone():
    holds(lambda seed: gain(seed, rot=0.8) < gain(seed))
    assert abs(mean(alone, rot=0.8) - mean(alone)) < 1


@slow
def test_at_rot_0_8_sharing_loses_three_times_in_four_and_on_average():
    holds_about(3 / 4, lambda seed: gain(seed, rot=0.8) < 0)
    holds_on_average(lambda seed: -gain(seed, rot=0.8))


@slow
def test_at_rot_1_6_sharing_almost_always_loses():
    holds(lambda seed: gain(seed, rot=1.6) < 0)


@slow
def test_with_narrow_kernels_more_data_helps_both_and_sharing_stays_ahead():
    holds(lambda seed: alone(seed) < alone(seed, n_per=30) < shared(seed, n_per=30))
    holds(lambda seed: shared(seed) < shared(seed, n_per=30))


@slow
def test_with_one_point_per_class_sharing_wins_four_times_in_five():
    holds_about(4 / 5, lambda seed: gain(seed, n_per=1) > 0)


@slow
def test_at_lam_1_private_weights_barely_hurt_when_the_tasks_are_alike():
    holds(lambda seed: abs(shared(seed, private=False) - shared(seed)) < 2)
    holds_on_average(lambda seed: shared(seed, private=False) - shared(seed))


@slow
def test_private_weights_hurt_when_lam_is_tiny_whether_or_not_the_tasks_differ():
    holds(lambda seed: shared(seed, lam=0.001) < shared(seed, private=False))
    holds_on_average(lambda s: shared(s, rot=0.8, private=False) - shared(s, rot=0.8, lam=0.001))


@slow
def test_private_weights_usually_help_when_the_tasks_differ():
    def earned(seed):
        return shared(seed, rot=0.8) - shared(seed, rot=0.8, private=False)

    holds_about(4 / 5, lambda seed: earned(seed) > 0)
    holds_on_average(earned)


@slow
def test_wide_kernels_take_away_the_lead_by_helping_the_baseline():
    assert -1 < mean(gain, h=3) < 0.5
    holds_on_average(lambda seed: alone(seed, h=3) - shared(seed))
    holds_on_average(lambda seed: gain(seed) - gain(seed, h=3))


@slow
def test_the_nearest_own_mean_rivals_sharing_and_the_true_means_leave_little_room():
    def nearest(seed, true):
        train, test, means = related_tasks(seed=seed, test_seed=seed + 1000)
        if not true:
            rows = [[(train.task == t) & (train.y == c) for c in range(3)] for t in range(1, 9)]
            means = np.array([[train.X[own].mean(axis=0) for own in task] for task in rows])
        distances = np.linalg.norm(test.X[:, None] - means[test.task - 1], axis=2)
        return 100 * np.mean(distances.argmin(axis=1) == test.y)

    assert mean(nearest, true=False) > mean(shared)
    holds(lambda seed: 0 < nearest(seed, true=True) - nearest(seed, true=False) < 8)


@slow
def test_lam_hardly_matters_when_each_point_has_its_own_narrow_kernel():
    def agreement(seed):
        train, test = tasks(seed, n_per=1)
        loose, tight = (MultiTaskLSPC(0.25, lam).fit(*train) for lam in (0.001, 10))
        return np.mean(loose.predict(test.X, test.task) == tight.predict(test.X, test.task))

    holds(lambda seed: agreement(seed) > 0.99)


@slow
def test_the_fair_gain_is_about_one_point():
    holds(lambda seed: fair_gain(seed) > 0)
    assert round(mean(fair_gain)) == 1


@slow
def test_with_both_sides_tuned_the_gain_fades_with_more_data():
    holds(lambda seed: tuned_gain(seed, 1) > tuned_gain(seed, 3))
    holds_on_average(lambda seed: tuned_gain(seed, 3) - tuned_gain(seed, 8))
    holds(lambda seed: abs(tuned_gain(seed, 8)) < 1)


@slow
def test_with_fair_settings_and_thirty_points_per_class_learning_alone_all_but_catches_up():
    assert abs(mean(fair_gain, n_per=30)) < 0.5


@slow
def test_normalizing_without_clipping_gives_negative_probabilities():
    def smallest(seed):
        train, test = tasks(seed)
        scores = MultiTaskLSPC().fit(*train).raw_scores(test.X[:300], test.task[:300])
        return (scores / scores.sum(axis=1, keepdims=True)).min()

    holds(lambda seed: smallest(seed) < 0)


@slow
def test_hunch_1_more_tasks_help_up_to_a_limit():
    holds_on_average(lambda seed: first_tasks(seed, 32) - first_tasks(seed, 2))
    assert mean(first_tasks, n_tasks=64) - mean(first_tasks, n_tasks=32) < 0.5


@slow
def test_hunch_2_the_gain_is_largest_at_middling_noise():
    holds(lambda seed: abs(fair_gain(seed, noise=0.3)) < 0.2)
    holds(lambda seed: fair_gain(seed, noise=1.5) > fair_gain(seed))
    holds(lambda seed: fair_gain(seed, noise=1.5) > fair_gain(seed, noise=8))
    assert mean(fair_gain, noise=8) < mean(fair_gain, noise=1.5) / 4


@slow
def test_hunch_3_aligning_undoes_any_shift_and_costs_a_little_if_there_is_none():
    def fair(seed, **change):
        return shared(seed, h=3, ridge=0.01, **change)

    holds(lambda seed: fair(seed, shift=0) == fair(seed, shift=20))
    holds(lambda seed: 0 < fair(seed, shift=0, align=False) - fair(seed, shift=0) < 2)


@slow
def test_hunch_4_undoing_the_turns_removes_the_harm_and_much_of_the_gain():
    holds(lambda seed: fair_gain(seed, rot=1.6) < 0)
    holds_on_average(gain_with_turns_undone)
    holds_on_average(lambda seed: fair_gain(seed) - gain_with_turns_undone(seed))
    assert mean(gain_with_turns_undone) < mean(fair_gain) / 2
