"""General claims of chapters 7, 8 and 10, at seeds that the chapters do not use."""

import numpy as np

from lspc_helpers import LSPC, MultiTaskLSPC, load_vowels, log_loss, related_tasks, two_blobs

SEEDS = range(200, 208)


def blob_loss(h, m, lam=0):
    X_test, y_test = two_blobs(400, seed=199)
    model = LSPC(h, lam, m, intercept=True, floor=0)
    fits = (model.fit(*two_blobs(80, seed)) for seed in SEEDS)
    return np.mean([log_loss(y_test, fit.predict_proba(X_test)) for fit in fits])


def gain_from_sharing(**world):
    gains = []
    for seed in SEEDS:
        train, test, _ = related_tasks(seed=seed, test_seed=199, **world)
        alone = np.empty_like(test.y)
        for task in np.unique(train.task):
            own, new = train.task == task, test.task == task
            alone[new] = LSPC(h=3).fit(train.X[own], train.y[own]).predict(test.X[new])
        shared = MultiTaskLSPC(h=3, shared_lam=0.01).fit(*train).predict(test.X, test.task)
        gains.append(np.mean(shared == test.y) - np.mean(alone == test.y))
    return np.mean(gains)


def test_many_wide_kernels_are_the_danger_and_a_penalty_mends_it():
    many_and_wide = blob_loss(h=1.5, m=80)
    assert many_and_wide > blob_loss(h=0.3, m=80)
    assert many_and_wide > 2 * blob_loss(h=1.5, m=20)
    assert many_and_wide > 2 * blob_loss(h=1.5, m=80, lam=1)


def test_the_gain_from_sharing_fades_with_more_data():
    one, three, thirty = (gain_from_sharing(n_per=n) for n in (1, 3, 30))
    assert one > three > thirty
    assert abs(thirty) < 0.005


def test_sharing_gains_more_with_noise_and_loses_with_large_turns():
    assert gain_from_sharing(noise=1.5) > gain_from_sharing() > 0 > gain_from_sharing(rot=1.6)


def test_lam_hardly_matters_when_each_point_has_its_own_narrow_kernel():
    for seed in SEEDS:
        train, test, _ = related_tasks(n_per=1, seed=seed)
        loose, tight = (MultiTaskLSPC(0.25, lam).fit(*train) for lam in (0.001, 10))
        agree = loose.predict(test.X, test.task) == tight.predict(test.X, test.task)
        assert agree.mean() > 0.99


def test_the_gain_from_sharing_fades_again_when_noise_drowns_the_classes():
    assert gain_from_sharing(noise=8) < gain_from_sharing(noise=1.5) / 4


def test_five_labels_help_a_new_speaker_under_a_stronger_penalty():
    vowels = load_vowels()
    X = np.log(vowels[["f1", "f2"]].to_numpy())
    word, speaker = vowels.word.to_numpy(), vowels.speaker.to_numpy()
    first = vowels.repetition.to_numpy() == 1
    rng, gains = np.random.default_rng(200), []
    for s in np.unique(speaker):
        others, enroll, test = (
            first & (speaker != s),
            first & (speaker == s),
            ~first & (speaker == s),
        )
        model = MultiTaskLSPC(0.2, lam=10, n_centers=100, shared_lam=0.01)
        model.fit(X[others], word[others], speaker[others]).add_task("none", X[enroll])
        unlabeled = np.mean(model.predict(X[test], ["none"] * 10) == word[test])
        for name in ("a", "b", "c"):
            model.add_task(name, X[enroll], np.where(rng.permutation(10) < 5, word[enroll], None))
            gains.append(np.mean(model.predict(X[test], [name] * 10) == word[test]) - unlabeled)
    assert np.mean(gains) > 0.005
