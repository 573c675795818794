import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris, load_wine, make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from lspc_helpers import GaussianClassifier, fmt, load_pokemon, two_blobs

TABLE = load_pokemon()
TRAIN, TEST = TABLE[TABLE.number < 400], TABLE[TABLE.number >= 400]
TWO = ["defense", "sp_defense"]
SIX = ["hp", "attack", "defense", "sp_attack", "sp_defense", "speed"]
SEVEN = ["total", *SIX]
KINDS = ["shared", "separate", "diagonal"]
DATA = {
    "iris": load_iris(return_X_y=True),
    "wine": load_wine(return_X_y=True),
    "pokemon": (TABLE[SIX].to_numpy(float), TABLE.type1.to_numpy(str)),
    "random": make_classification(300, 5, n_redundant=0, weights=[0.7], random_state=0),
}


def pokemon(features, covariance="shared", priors=None):
    return GaussianClassifier(covariance, priors).fit(TRAIN[features], TRAIN.type1)


def digits(values, n):
    return " ".join(fmt(value, n) for value in np.ravel(values))


def entries(matrix):
    return matrix[np.triu_indices(2)]


def test_pokemon_estimates():
    model = pokemon(TWO, "separate")
    assert model.classes_.tolist() == ["Normal", "Water"]
    assert digits(model.priors_, 2) == "0.44 0.56"
    assert digits(model.means_, 2) == "55.56 59.84 75.04 71.33"
    assert digits(entries(model.covariances_[0]), 1) == "468.3 197.8 552.7"
    assert digits(entries(model.covariances_[1]), 1) == "873.9 327.2 928.7"
    shared, (normal, water) = pokemon(TWO), model.covariances_
    assert_allclose(shared.covariances_, [(61 * normal + 79 * water) / 140] * 2)
    assert digits([*shared.w_, shared.b_], 6) == "0.025632 0.005951 -1.805419"


def test_centering_normal_on_the_water_mean_gives_the_lectures_covariance():
    model = pokemon(TWO, "separate")
    gap = model.means_[1] - model.means_[0]
    assert digits(entries(model.covariances_[0] + np.outer(gap, gap)), 1) == "847.8 421.7 684.8"


def rows_with(mean, covariance, n):
    """Return n rows that have exactly this mean and this maximum-likelihood covariance."""
    angle = 2 * np.pi * np.arange(n) / n
    circle = np.sqrt(2) * np.column_stack([np.cos(angle), np.sin(angle)])
    return mean + circle @ np.linalg.cholesky(covariance).T


def test_the_lectures_hand_calculation():
    water = rows_with([75.0, 71.3], [[874, 327], [327, 929]], 79)
    normal = rows_with([55.6, 59.8], [[847, 422], [422, 685]], 61)
    model = GaussianClassifier().fit(np.vstack([water, normal]), ["Water"] * 79 + ["Normal"] * 61)
    assert digits(entries(model.covariances_[0]), 3) == "862.236 368.393 822.686"
    assert digits([*model.w_, model.b_], 6) == "0.020437 0.004827 -1.392388"
    points = np.array([[75, 71], [55, 60], model.means_.mean(axis=0)])
    z = points @ model.w_ + model.b_
    assert digits(z[:2], 4) == "0.4831 0.0213"
    assert fmt(z[2], 6) == fmt(np.log(79 / 61), 6) == "0.258574"
    assert digits(model.predict_proba(points)[:, 1], 4) == "0.6185 0.5053 0.5643"
    along = model.means_[1] - model.means_[0]
    assert digits(points[2] - z[2] / (model.w_ @ along) * along, 2) == "54.20 58.97"


@pytest.mark.parametrize(
    "features, covariance, right",
    [
        (TWO, "separate", 36),
        (TWO, "shared", 34),
        (SIX, "separate", 45),
        (SIX, "shared", 54),
        (SEVEN, "separate", 45),
        (SEVEN, "shared", 54),
        (SIX, "diagonal", 40),
    ],
)
def test_pokemon_right_of_seventy(features, covariance, right):
    assert (pokemon(features, covariance).predict(TEST[features]) == TEST.type1).sum() == right


@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_a_sum_of_other_features_changes_nothing(covariance):
    six, seven = (pokemon(f, covariance).predict_proba(TEST[f]) for f in (SIX, SEVEN))
    assert_allclose(seven, six, atol=1e-9)


def test_a_shared_covariance_gives_a_sigmoid():
    model = pokemon(SEVEN)
    z = TEST[SEVEN].to_numpy() @ model.w_ + model.b_
    assert_allclose(model.predict_proba(TEST[SEVEN])[:, 1], expit(z))
    assert not hasattr(model.set_params(covariance="separate").fit(*two_blobs()), "w_")


def test_priors_move_only_the_bias():
    even, skewed = pokemon(SIX, priors=[0.5, 0.5]), pokemon(SIX, priors=[0.1, 0.9])
    assert_allclose(skewed.w_, even.w_)
    assert skewed.b_ - even.b_ == pytest.approx(np.log(9))


@pytest.mark.filterwarnings("error")
def test_a_prior_of_zero_rules_its_class_out():
    assert (pokemon(SIX, priors=[0, 1]).predict_proba(TEST[SIX]) == [0, 1]).all()


@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize(
    "covariance, reference",
    [
        ("shared", LinearDiscriminantAnalysis(solver="lsqr")),
        ("diagonal", GaussianNB(var_smoothing=0)),
    ],
)
def test_posteriors_agree_with_scikit_learn(name, covariance, reference):
    X, y = DATA[name]
    ours = GaussianClassifier(covariance).fit(X, y)
    assert_allclose(ours.predict_proba(X), reference.fit(X, y).predict_proba(X), atol=1e-8)


@pytest.mark.parametrize("name", DATA)
def test_separate_posteriors_follow_bayes_rule(name):
    # SciPy is the reference here because scikit-learn's QDA may divide by N - 1.
    X, y = DATA[name]
    joint = [
        multivariate_normal(rows.mean(axis=0), np.cov(rows.T, ddof=0)).logpdf(X) + np.log(len(rows))
        for rows in (X[y == label] for label in np.unique(y))
    ]
    ours = GaussianClassifier("separate").fit(X, y)
    assert_allclose(ours.predict_proba(X), softmax(joint, axis=0).T, atol=1e-8)


@pytest.mark.parametrize("covariance", KINDS)
def test_units_change_nothing(covariance):
    X, y = DATA["iris"]
    rescaled = X * [1e-9, 1, 1e4, 1e12]
    model = GaussianClassifier(covariance)
    expected = model.fit(X, y).predict_proba(X)
    assert_allclose(model.fit(rescaled, y).predict_proba(rescaled), expected, atol=1e-9)


@pytest.mark.parametrize("covariance", KINDS)
def test_a_feature_that_is_constant_within_each_class_decides(covariance):
    X, y = two_blobs()
    model = GaussianClassifier(covariance).fit(np.column_stack([X, y]), y)
    assert (model.predict(np.column_stack([X, -y])) == -y).all()


@pytest.mark.parametrize("covariance", KINDS)
def test_with_no_varying_feature_the_priors_remain(covariance):
    model = GaussianClassifier(covariance).fit([[0.1, 0]] * 4, list("ABBB"))
    assert_allclose(model.predict_proba([[0.1, 0], [9, 9]]), [[0.25, 0.75]] * 2)


@pytest.mark.parametrize("priors", [[0.5, 0.6], [-0.5, 1.5], [1], [0.2] * 5, [np.nan, 1], 0.5])
def test_priors_must_be_a_distribution(priors):
    with pytest.raises(ValueError, match="priors must be a distribution.*sum of 1"):
        pokemon(TWO, priors=priors)


def test_naive_bayes_makes_no_square_matrix_until_asked():
    X, y = make_classification(40, 500, random_state=0)
    model = GaussianClassifier("diagonal").fit(X, y)
    assert len(pickle.dumps(model)) < X.nbytes
    assert_allclose(model.covariances_[1], np.diag(X[y == 1].var(axis=0)))
    assert_allclose(model.fit(2 * X, y).covariances_[1], np.diag(4 * X[y == 1].var(axis=0)))
