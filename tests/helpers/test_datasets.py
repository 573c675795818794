"""The first draws are pinned, so that a change in NumPy's random streams names itself."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lspc_helpers import data_path, load_pokemon, load_vowels, related_tasks, two_blobs, two_moons


def test_first_draws_of_the_blobs():
    X, y = two_blobs()
    assert X.shape == (160, 2)
    assert y.tolist() == [-1] * 80 + [1] * 80
    assert_allclose(X[0], [0.83887317, -3.52788178], rtol=0, atol=5e-9)
    assert_allclose(two_blobs(400, seed=44)[0][0], [0.2736646, -1.00281012], rtol=0, atol=5e-9)


def test_first_draws_of_the_moons():
    X, y = two_moons()
    assert X.shape == (200, 2)
    assert y.tolist() == [-1] * 100 + [1] * 100
    assert_allclose(X[0], [-1.06353777, 0.54070298], rtol=0, atol=5e-9)


def test_moons_without_noise_are_two_half_circles():
    X, y = two_moons(noise=0)
    from_center = X - y[:, None] * [0.5, 0.25]
    assert_allclose(np.linalg.norm(from_center, axis=1), 1)
    assert (y * from_center[:, 1] <= 0).all()


def test_first_draws_of_the_tasks():
    train, test, means = related_tasks()
    assert means[0].round(2).tolist() == [[-5.11, 0.84], [-2.93, 0.56], [-3.78, 2.59]]
    assert train.y[:9].tolist() == [0, 1, 2, 1, 0, 2, 2, 0, 1]
    assert_allclose(train.X[0], [-5.53715727, 0.49671072], rtol=0, atol=5e-9)
    assert_allclose(test.X[0], [-4.79050259, 0.40806953], rtol=0, atol=5e-9)
    assert_array_equal(train.task, np.repeat(range(1, 9), 9))
    assert_array_equal(test.task, np.repeat(range(1, 9), 300))
    assert_array_equal(test.y, np.tile(np.repeat([0, 1, 2], 100), 8))


@pytest.mark.parametrize("rot", [0, 0.15, 0.8])
def test_tasks_keep_the_triangle_and_turn_it_by_at_most_rot(rot):
    means = related_tasks(rot=rot)[2] @ [1, 1j]
    turn = (means[:, 1] - means[:, 0]) / 2.2
    assert_allclose(abs(turn), 1)
    assert_allclose(means[:, 2] - means[:, 0], turn * (1.1 + 1.9j))
    assert abs(np.angle(turn)).max() <= rot + 1e-12


@pytest.mark.parametrize("make", [two_blobs, two_moons, lambda seed: related_tasks(seed=seed)[0]])
def test_the_seed_alone_decides_the_draw(make):
    assert_array_equal(make(seed=1)[0], make(seed=1)[0])
    assert not np.allclose(make(seed=1)[0], make(seed=2)[0])


def test_pokemon_table():
    table = load_pokemon()
    counts = table.groupby([table.number < 400, "type1"]).size().to_dict()
    assert counts == {
        (True, "Water"): 79,
        (True, "Normal"): 61,
        (False, "Water"): 33,
        (False, "Normal"): 37,
    }
    assert table.iloc[0][["number", "name", "defense"]].tolist() == [7, "Squirtle", 65]
    assert_array_equal(table.total, table.loc[:, "hp":"speed"].sum(axis=1))


def test_vowels_table():
    table = load_vowels()
    assert table.iloc[0].tolist() == [1, "man", "heed", 1, 160, 240, 2280, 2850]
    assert table[["speaker", "word", "repetition"]].nunique().tolist() == [76, 10, 2]
    assert len(table) == len(table.drop_duplicates(["speaker", "word", "repetition"])) == 1520
    assert (table[["f0", "f1", "f2", "f3"]] > 0).all(axis=None)


@pytest.mark.parametrize(
    "make, name, value",
    [
        (two_blobs, "n", 0),
        (two_moons, "n", 2.5),
        (two_moons, "noise", -1),
        (related_tasks, "rot", np.nan),
        (related_tasks, "n_per", 0),
        (data_path, "name", "iris.csv"),
    ],
)
def test_bad_settings_are_named(make, name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        make(**{name: value})


def test_related_tasks_takes_their_number_their_noise_and_their_shift():
    usual, _, usual_means = related_tasks()
    train, test, means = related_tasks(n_tasks=12)
    assert set(train.task) == set(test.task) == set(range(1, 13))
    assert_array_equal(train.X[: len(usual.X)], usual.X)

    train, test, means = related_tasks(rot=0, noise=0, shift=0)
    assert_allclose(means, np.broadcast_to([[0, 0], [2.2, 0], [1.1, 1.9]], (8, 3, 2)))
    assert_allclose(test.X, means[test.task - 1, test.y])
    assert_allclose(related_tasks(shift=4)[2][:, 0], 2 * usual_means[:, 0])


@pytest.mark.parametrize("setting", [{"n_tasks": 0}, {"noise": -1}, {"shift": np.nan}])
def test_related_tasks_names_a_setting_that_makes_no_sense(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        related_tasks(**setting)
