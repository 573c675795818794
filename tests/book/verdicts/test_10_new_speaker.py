"""Chapter 10's general claims. The voices are fixed, so a seed redraws what the chapter picks at
random: the labeled words, the words heard, the centers or the split.
"""

from functools import cache

import numpy as np
import pytest
from redraw import DRAWS, holds, holds_on_average

from lspc_helpers import KNN, GaussianClassifier, MultiTaskLSPC, load_vowels

slow = pytest.mark.slow
vowels = load_vowels()
X = np.log(vowels[["f1", "f2"]].to_numpy())
word, speaker = vowels.word.to_numpy(), vowels.speaker.to_numpy()
first = vowels.repetition.to_numpy() == 1
SPEAKERS = np.unique(speaker)
ALIGNED = X - np.array([X[first & (speaker == s)].mean(axis=0) for s in SPEAKERS])[speaker - 1]


def fitted(rows, align=True, seed=7):
    model = MultiTaskLSPC(0.2, 1, 100, align, private=False, random_state=seed, shared_lam=0.01)
    return model.fit(X[rows], word[rows], speaker[rows]).set_params(private=True)


@cache
def trained_without(s, align=True):
    return fitted(first & (speaker != s), align)


def meet(model, s, told=None, heard=slice(None)):
    """Add speaker s under a new name. Return which of their ten test words come out right."""
    enroll, test, name = first & (speaker == s), ~first & (speaker == s), -len(model.means_)
    labels = None if told is None else np.where(told, word[enroll], None)
    model.add_task(name, X[enroll][heard], labels)
    return model.predict(X[test], [name] * 10) == word[test]


def shuffles(seed):
    rng = np.random.default_rng(seed)
    return np.array([rng.permutation(10) for _ in SPEAKERS])


@cache
def unlabeled(align=True):
    return np.array([meet(trained_without(s, align), s) for s in SPEAKERS])


@cache
def five_labels(seed, lam=1):
    """Return, for every speaker and word, whether it is labeled and what the labels gain."""
    told = shuffles(seed) < 5
    right = [meet(trained_without(s).set_params(lam=lam), s, told[s - 1]) for s in SPEAKERS]
    return told, np.array(right, dtype=int) - unlabeled()


def hearing(seed, n):
    picks = zip(SPEAKERS, shuffles(seed)[:, :n], strict=True)
    return np.mean([meet(trained_without(s), s, heard=heard) for s, heard in picks])


@cache
def strangers(seed):
    """Return the accuracies on a random quarter of the speakers, who are kept out of training."""
    new = np.random.default_rng(seed).choice(SPEAKERS, 19, replace=False)
    train, test = first & ~np.isin(speaker, new), ~first & np.isin(speaker, new)
    raw, model = fitted(train, False, seed), fitted(train, True, seed)
    lda = GaussianClassifier().fit(ALIGNED[train], word[train])
    alone = [nearest(X, first & (speaker == s), ~first & (speaker == s)) for s in new]
    return {
        "raw": np.mean([meet(raw, s) for s in new]),
        "aligned": np.mean([meet(model, s) for s in new]),
        "ten labels": np.mean([meet(model, s, told=True) for s in new]),
        "alone": np.mean(alone),
        "lda": lda.score(ALIGNED[test], word[test]),
    }


def nearest(points, train, test):
    return KNN(k=1).fit(points[train], word[train]).score(points[test], word[test])


def test_half_the_alignment_brings_more_than_half_of_the_shrinking():
    def share(seed):
        rows = first & np.isin(speaker, np.random.default_rng(seed).permutation(SPEAKERS)[:38])
        raw, half, full = (
            np.sqrt(sum(points[rows & (word == w)].var(axis=0).sum() for w in set(word)))
            for points in (X, (X + ALIGNED) / 2, ALIGNED)
        )
        assert raw > full
        return (raw - half) / (raw - full)

    holds(lambda seed: share(seed) > 0.6)


@slow
def test_aligning_helps_strangers_and_removes_over_half_of_the_errors_on_average():
    holds(lambda seed: strangers(seed)["aligned"] > strangers(seed)["raw"])
    holds_on_average(lambda s: (1 - strangers(s)["raw"]) / 2 - (1 - strangers(s)["aligned"]))


@slow
def test_the_children_gain_most():
    group = vowels.groupby("speaker").group.first().to_numpy()
    gains = unlabeled().mean(axis=1) - unlabeled(align=False).mean(axis=1)

    def best_group(seed):
        rng, names = np.random.default_rng(seed), ["man", "woman", "child"]
        redrawn = [rng.choice(gains[group == name], sum(group == name)) for name in names]
        return names[np.argmax([each.mean() for each in redrawn])]

    holds(lambda seed: best_group(seed) == "child")


@slow
def test_aligned_lda_does_about_as_well():
    holds(lambda seed: abs(strangers(seed)["aligned"] - strangers(seed)["lda"]) < 0.03)


@slow
def test_with_every_word_labeled_sharing_adds_little():
    assert abs(np.mean([strangers(s)["ten labels"] - strangers(s)["alone"] for s in DRAWS])) < 0.02


@slow
def test_five_labels_lift_their_own_words_and_push_the_rest_down():
    def claim(seed):
        told, gains = five_labels(seed)
        return gains[told].mean() > 0 > gains[~told].mean()

    holds(claim)


@slow
def test_five_labels_are_hardly_better_than_none():
    holds(lambda seed: abs(five_labels(seed)[1].mean()) < 0.015)


@slow
def test_five_labels_help_a_little_under_a_stronger_penalty():
    holds(lambda seed: 0 < five_labels(seed, lam=10)[1].mean() < 0.03)
    holds_on_average(lambda seed: five_labels(seed, lam=10)[1].mean() - 0.005)


@slow
def test_a_mean_of_three_words_is_far_worse_than_not_aligning():
    holds(lambda seed: hearing(seed, 3) < unlabeled(align=False).mean() - 0.1)


@slow
def test_a_mean_of_seven_words_about_breaks_even():
    holds(lambda seed: abs(hearing(seed, 7) - unlabeled(align=False).mean()) < 0.06)


@slow
def test_a_random_split_of_the_rows_promises_more_than_strangers_get():
    four = np.log(vowels[["f0", "f1", "f2", "f3"]].to_numpy())

    def optimism(seed):
        rng = np.random.default_rng(seed)
        by_row, by_speaker = rng.permutation(len(X)) % 4, rng.permutation(76)[speaker - 1] % 4
        familiar, new = (
            np.mean([nearest(four, fold != k, fold == k) for k in range(4)])
            for fold in (by_row, by_speaker)
        )
        return familiar - new

    holds(lambda seed: optimism(seed) > 0)
