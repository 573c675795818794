"""Chapter 1's general claims, on fresh draws of its data."""

from functools import cache

from chapter_code import Chapter
from redraw import holds

from lspc_helpers import LogisticRegression

book = Chapter("01_decision_functions")


@cache
def drawn(seed):
    return book.redrawn(rng=seed, cluster=seed)


def test_a_positive_score_means_the_class_that_sorts_second():
    def claim(seed):
        model = LogisticRegression(lam=1).fit(drawn(seed).X, drawn(seed).y)
        return model.decision_function([[2, 1]])[0] < 0 and model.predict([[2, 1]])[0] == "A"

    holds(claim)


def test_a_tiny_move_of_the_line_usually_leaves_the_count_of_mistakes():
    def mistakes(seed, b):
        return drawn(seed).inside("steer", w1=0.5, b=b).wrong.sum()

    holds(lambda seed: mistakes(seed, 1) == mistakes(seed, 1.001))


def test_a_far_cluster_of_as_drags_the_line_through_the_other_as():
    def as_called_b(seed, push):
        return drawn(seed).inside("too_right", push=push).missed

    holds(lambda seed: as_called_b(seed, 12) > as_called_b(seed, 0))


def test_the_line_moves_to_bring_the_far_clusters_score_down():
    def claim(seed):
        far = drawn(seed).inside("too_right", push=12)
        return far.old > book.score(far.pushed, far.w_all, far.b_all).mean() > 0

    holds(claim)


def test_numbering_three_classes_in_another_order_ruins_the_fit():
    def share(seed, codes):
        return book.redrawn(x=seed).given(codes=codes).share

    holds(lambda seed: share(seed, [1, 2, 3]) > 0.95 and share(seed, [1, 3, 2]) < 0.5)
