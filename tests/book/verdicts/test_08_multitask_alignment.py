"""Chapter 8's general claims, on fresh tasks with fresh test rows. Accuracies are in percent."""

from functools import cache

import numpy as np
import pytest
from chapter_code import Chapter
from redraw import DRAWS, holds, holds_about, holds_on_average

from lspc_helpers import related_tasks

slow = pytest.mark.slow
book = Chapter("08_multitask_alignment")


@cache
def world_of(seed, **world):
    return related_tasks(seed=seed, test_seed=seed + 1000, **world)


def tasks(seed, **world):
    return world_of(seed, **world)[:2]


@cache
def drawn(seed):
    train, test, true_means = world_of(seed)
    return book.given(train=train, test=test, true_means=true_means)


def each_alone(train, test, h, ridge):
    return 100 * book.accuracy(book.predict_alone(train, test, h, ridge), test)


def together(train, test, **settings):
    return 100 * book.accuracy(book.predict_shared(train, test, **settings), test)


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
def best_pair(predict, n_per):
    return book.inside("tuned_accuracies", predict=predict, n_per=n_per).best


def tuned_gain(seed, n_per):
    solo = alone(seed, *best_pair(book.predict_alone, n_per), n_per=n_per)
    return shared(seed, *best_pair(book.predict_pooled, n_per), n_per=n_per) - solo


@cache
def first_tasks(seed, n_tasks):
    """Return the shared accuracy on the first two tasks, which n_tasks leaves as they are."""
    train, test = tasks(seed, n_tasks=n_tasks)
    test = type(test)(*(part[test.task <= 2] for part in test))
    return together(train, test, h=3, shared_lam=0.01)


@cache
def gain_with_turns_undone(seed):
    train, test = book.undo_turns(*tasks(seed, rot=1.6))
    return together(train, test, h=3, shared_lam=0.01) - alone(seed, h=3, ridge=0.01, rot=1.6)


@slow
def test_a_task_alone_gets_every_training_point_right():
    holds(lambda seed: each_alone(*[tasks(seed)[0]] * 2, 0.5, 0.01) == 100)


def test_sharing_wins_about_46_times_in_50():
    holds_about(46 / 50, lambda seed: gain(seed) > 0)


@slow
def test_sharing_lifts_the_worst_task():
    holds(lambda seed: drawn(seed).after[drawn(seed).before.argmin()] > drawn(seed).before.min())


@slow
def test_sharing_tends_to_pull_the_tasks_together():
    holds_on_average(lambda seed: drawn(seed).before.std() - drawn(seed).after.std())


@slow
def test_even_with_a_tiny_penalty_private_weights_do_not_repair_an_unaligned_model():
    holds(lambda seed: shared(seed, align=False, lam=0.001) < alone(seed) - 5)


def test_sharing_without_aligning_is_much_worse_than_learning_alone_but_no_guess():
    holds(lambda seed: 50 < shared(seed, align=False) < alone(seed) - 5)


@slow
def test_unaligned_tasks_contradict_one_another_even_with_a_center_on_every_point():
    settings = {"align": False, "n_centers": 72, "shared_lam": 0.01}
    holds(lambda seed: together(*tasks(seed), **settings) < alone(seed) - 5)


def test_a_larger_lam_shrinks_the_private_weights():
    def size(seed, lam):
        return np.abs(drawn(seed).given(lam=lam).deltas[3]).max()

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
        chapter = drawn(seed)
        return 100 * float(chapter.nearest_mean(chapter.true_means if true else chapter.own_means))

    assert mean(nearest, true=False) > mean(shared)
    holds(lambda seed: 0 < nearest(seed, true=True) - nearest(seed, true=False) < 8)


@slow
def test_lam_hardly_matters_when_each_point_has_its_own_narrow_kernel():
    def agreement(seed):
        train, test = tasks(seed, n_per=1)
        loose, tight = (book.predict_shared(train, test, h=0.25, lam=lam) for lam in (0.001, 10))
        return np.mean(loose == tight)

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
    holds(lambda seed: (drawn(seed).S / drawn(seed).sums).min() < 0)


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
