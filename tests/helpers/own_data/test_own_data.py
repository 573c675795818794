from io import StringIO

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedGroupKFold,
    StratifiedKFold,
    cross_val_predict,
    cross_validate,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.fixes import parse_version

from lspc_helpers import (
    KNN,
    SVM,
    GaussianClassifier,
    LogisticRegression,
    compare,
    fit_model,
    load_vowels,
    split_table,
)
from lspc_helpers.own_data.folds import first_copies, split

TABLE = pd.DataFrame(
    {"length": np.arange(10) + 0.5, "count": np.arange(10) % 3, "kind": ["cat", "horse"] * 5}
)
WINE = split_table(load_wine(as_frame=True).frame, "target")


def read(text, **options):
    return pd.read_csv(StringIO(text), **options)


def with_cell(column, value):
    """Return the table as pandas reads it from a file with one cell of the third row changed."""
    table = TABLE.astype(object)
    table.loc[2, column] = value
    return read(table.to_csv(index=False))


def test_keeps_every_row_and_column():
    X, y = split_table(TABLE, "kind")
    pd.testing.assert_frame_equal(X, TABLE[["length", "count"]].astype(float))
    assert y.tolist() == ["cat", "horse"] * 5


def test_the_bundled_vowels():
    X, y = split_table(load_vowels(), "word", ignore=["speaker", "group", "repetition"])
    assert X.columns.tolist() == ["f0", "f1", "f2", "f3"]
    assert (len(X), len(set(y))) == (1520, 10)


def test_ignore_takes_one_name_too():
    assert split_table(TABLE, "kind", ignore="count")[0].columns.tolist() == ["length"]


@pytest.mark.parametrize("labels", [["$5 to $9", "<b>é"], ["猫", "a, b"], ["1", "20"]])
def test_labels_stay_as_typed(labels):
    table = read(TABLE.assign(kind=labels * 5).to_csv(index=False))
    X, y = split_table(table, "kind")
    assert y.tolist() == labels * 5
    assert set(compare({"KNN": KNN(1)}, X, y)["KNN"].predicted) == set(labels)


@pytest.mark.parametrize("dtype", ["Int64", "category", "str", "bool"])
def test_numbers_of_any_type_are_features(dtype):
    X, _ = split_table(TABLE.assign(flag=pd.Series([0, 1] * 5).astype(dtype)), "kind")
    assert X.flag.tolist() == [0, 1] * 5


def test_a_semicolon_a_decimal_comma_and_a_title_are_mended_one_message_at_a_time():
    text = "Animals\n" + TABLE.to_csv(index=False, sep=";", decimal=",")
    with pytest.raises(ValueError, match="in row 2. Set skiprows=1"):
        split_table(read(text, sep=";"), "kind")
    with pytest.raises(ValueError, match="(?s)'length;count;kind'.*sep=';'"):
        split_table(read(text, skiprows=1), "kind")
    with pytest.raises(ValueError, match="(?s)'length' has '0,5'.*decimal=','.*read_csv"):
        split_table(read(text, skiprows=1, sep=";"), "kind")
    X, _ = split_table(read(text, skiprows=1, sep=";", decimal=","), "kind")
    assert_array_equal(X.length, TABLE.length)


@pytest.mark.parametrize(
    "table, message",
    [
        (with_cell("length", "long"), "'length' has 'long' in row 4.*ignore"),
        (with_cell("length", None), "(?s)'length' has a gap in row 4.*dropna"),
        (with_cell("count", np.inf), "'count' has 'inf' in row 4"),
        (with_cell("kind", None), "(?s)row 4, 'kind' is empty.*dropna"),
        (with_cell("kind", "None"), "keep_default_na=False"),
        (with_cell("kind", " "), "'kind' is empty"),
        (with_cell("kind", "cat "), "row 4, 'kind'.*only by spaces.*load_table"),
        (
            with_cell("kind", "owl"),
            "'kind'.*fewer rows than the 5 folds.*'owl'.*None to leave one out",
        ),
        (TABLE.assign(kind="cat"), "'kind' needs at least two classes"),
        (TABLE.assign(day=pd.date_range("2020", periods=10)), "'day' has '2020-01.*ignore"),
        (TABLE.rename(columns={"kind": "Kind"}), "no column 'kind'.*Did you mean 'Kind'"),
        (TABLE.rename(columns={"count": "length"}), "Two columns are named 'length'"),
        (read("Animals,,\n" + TABLE.to_csv(index=False)), "in row 2. Set skiprows=1"),
        (read("length,kind\n0.5,cat,\n1.5,horse,\n"), "more fields than the header"),
        (read("length,kind\n7,0.5,cat\n3,1.5,horse\n"), "more fields than the header"),
        (read("count,kind\n1,cat,\n2,horse,\n"), "more fields than the header"),
        (TABLE[TABLE.length > 1], "reset_index"),
        (read("length,kind\n"), "0 rows"),
        (read("length,kind,kind\n1,0,0\n"), "Two columns are named 'kind'"),
        (with_cell("count", "1,032"), "thousands=','.*decimal=','"),
        (with_cell("count", "?"), r"(?s)'count' has '\?'.*load_table"),
        (TABLE.assign(notes=np.nan), "'notes' has a gap.*ignore"),
        (TABLE.assign(count=pd.array([1, None] * 5, "Int64")), "'count' has a gap in row 3"),
        (read(TABLE.to_csv()), "'Unnamed: 0' has no name.*ignore"),
    ],
)
def test_each_problem_gets_its_column_and_its_remedy(table, message):
    with pytest.raises(ValueError, match=message):
        split_table(table, "kind")


def test_all_problem_columns_are_listed_at_once():
    with pytest.raises(ValueError, match="'length'.*\n.*'color'.*\n.*'kind'"):
        split_table(with_cell("length", None).assign(color="red", kind="cat"), "kind")


def test_a_misspelled_ignore_is_not_ignored():
    with pytest.raises(ValueError, match="no column 'cuont'.*Did you mean 'count'"):
        split_table(TABLE, "kind", ignore=["cuont"])


def test_ignoring_every_feature():
    with pytest.raises(ValueError, match="0 features"):
        split_table(TABLE, "kind", ignore=["length", "count"])


def test_the_suggested_remedies_work():
    colored = TABLE.assign(color=["red", "blue"] * 5)
    assert split_table(colored, "kind", ignore=["color"])[0].shape == (10, 2)
    assert split_table(pd.get_dummies(colored, columns=["color"]), "kind")[0].shape == (10, 4)
    dropped = with_cell("length", None).dropna(ignore_index=True)
    assert split_table(dropped, "kind", folds=4)[0].shape == (9, 2)
    assert split_table(TABLE[::-1].reset_index(drop=True), "kind")[0].shape == (10, 2)


@pytest.mark.parametrize("folds", [3, 5])
def test_compare_agrees_with_scikit_learns_cross_validation(folds):
    model = LogisticRegression()
    result = compare({"logistic": model}, *WINE, folds=folds)["logistic"]
    pipeline = make_pipeline(StandardScaler(), model)
    cv = StratifiedKFold(folds, shuffle=True, random_state=0)
    expected = cross_validate(pipeline, *WINE, cv=cv, scoring=["accuracy", "neg_log_loss"])
    assert_allclose(result.accuracy, expected["test_accuracy"])
    assert_allclose(result.log_loss, -expected["test_neg_log_loss"])
    assert_array_equal(result.predicted, cross_val_predict(pipeline, *WINE, cv=cv))
    assert result.note == ""
    assert not hasattr(model, "classes_")


def test_a_method_that_cannot_take_the_data_says_so_and_the_rest_go_on(capsys):
    results = compare({"SVM": SVM(), "KNN": KNN(500), "majority": DummyClassifier()}, *WINE)
    assert "OneVsRestClassifier" in results["SVM"].note
    assert "Choose k <=" in results["KNN"].note
    assert (results["SVM"].accuracy, results["SVM"].predicted) == ([], None)
    assert set(results["majority"].predicted) == {"1"}
    progress = capsys.readouterr().out.splitlines()
    assert progress == ["1 of 3: SVM ", "2 of 3: KNN ", "3 of 3: majority ....."]


def test_a_model_with_no_probabilities_has_no_log_loss():
    result = compare({"SVM": SVM()}, *split_table(TABLE, "kind"))["SVM"]
    assert (len(result.accuracy), result.log_loss) == (5, [])


@pytest.mark.filterwarnings("error")
def test_a_warning_becomes_a_note():
    result = compare({"hasty": LogisticRegression(max_iter=1)}, *WINE)["hasty"]
    assert "Raise max_iter" in result.note
    assert len(result.accuracy) == 5


def test_two_spellings_of_a_class_get_a_warning():
    with pytest.warns(UserWarning, match="'Cat' and 'cat'"):
        split_table(pd.concat([TABLE, TABLE.replace("cat", "Cat")], ignore_index=True), "kind")


@pytest.mark.parametrize("model", [LogisticRegression(), SVM()])
def test_gaps_groups_and_the_measures_for_a_rare_class_agree_with_scikit_learn(model):
    X, benign = load_breast_cancer(return_X_y=True)
    X, y, groups = X[:, :3], 1 - benign, np.arange(len(X)) // 20
    X[::7, 0] = np.nan
    result = compare({"model": model}, X, y, groups=groups)["model"]
    expected = cross_validate(
        make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model), X, y,
        cv=split(X, y, 5, groups),
        scoring=["balanced_accuracy", "average_precision"],
    )  # fmt: skip
    assert_allclose(result.balanced_accuracy, expected["test_balanced_accuracy"])
    assert_allclose(result.average_precision, expected["test_average_precision"])
    flipped = compare({"model": model}, X, benign, groups=groups)["model"]
    assert np.mean(flipped.average_precision) > 0.85


def test_a_class_that_a_folds_training_rows_lack_gets_no_probability():
    X, y = np.arange(12.0)[:, None], np.array(list("aabbccbbccbc"))
    result = compare({"KNN": KNN(1)}, X, y, 2, groups=np.arange(12) // 6)["KNN"]
    assert_array_equal(result.proba[:2], [[0, 1, 0]] * 2)


@pytest.mark.parametrize("model", [KNN(5), GridSearchCV(KNN(), {"k": [5]}, cv=2)])
def test_a_file_sorted_by_class_does_not_decide_the_ties_of_knn(model):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 4, (400, 1))
    y = (X[:, 0] > 0) ^ (rng.random(400) < 0.1)
    order = np.argsort(y, kind="stable")
    assert np.mean(compare({"KNN": model}, X[order], y[order])["KNN"].accuracy) > 0.85


def test_a_method_that_would_cost_too_much_says_so_and_the_rest_run():
    X, y = np.random.default_rng(0).normal(size=(40_000, 2)), np.arange(40_000) % 2
    models = {"KNN": KNN(), "SVM": SVM(kernel="rbf"), "Gaussian": GaussianClassifier()}
    results = compare(models, X, y, seconds=5)
    assert "raise seconds" in results["KNN"].note and "GB" in results["SVM"].note
    assert [len(result.accuracy) for result in results.values()] == [0, 0, 5]


def test_a_model_is_costed_by_its_class_and_not_by_its_name():
    X, y = np.arange(40_000.0)[:, None], np.arange(40_000) % 2
    models = {"ours": type("Mine", (KNN,), {})(), "theirs": type("KNN", (DummyClassifier,), {})()}
    results = compare(models, X, y, seconds=5)
    assert [len(result.accuracy) for result in results.values()] == [0, 5]


@pytest.mark.parametrize("dtypes", [("Float64", "string"), (object, object)])
def test_every_way_that_pandas_writes_a_gap_is_a_gap(dtypes):
    plain = pd.DataFrame({"a": [1, np.nan, 3, np.nan], "b": ["x", np.nan, "y", np.nan]})
    X = pd.DataFrame({"a": [1, pd.NA, 3, None], "b": ["x", pd.NA, "y", None]}, dtype=object)
    X = X.astype(dict(zip("ab", dtypes)))
    ours, theirs = (fit_model(KNN(1), table, list("ppqq"))[0] for table in (X, plain))
    assert_array_equal(ours.transform(X), theirs.transform(plain))


def test_groups_are_held_out_whole_and_the_folds_are_stratified():
    groups = np.repeat(np.arange(50), 4)
    y = groups < 10
    for train, test in split(np.zeros((200, 1)), y, 5, groups):
        assert (len(test), y[test].sum()) == (40, 8)
        assert not set(groups[train]) & set(groups[test])


@pytest.mark.skipif(parse_version(sklearn.__version__).release < (1, 8), reason="Not stratified")
def test_the_folds_of_groups_are_those_of_scikit_learn():
    X, y = WINE
    groups = np.random.default_rng(0).choice(list("abcdefghijklmnop"), len(y))
    theirs = StratifiedGroupKFold(5, shuffle=True, random_state=0).split(X, y, groups)
    assert [list(test) for _, test in split(X, y, 5, groups)] == [list(test) for _, test in theirs]


def noisy(rng, X):
    """Return labels that lean on the first column, and are mostly luck."""
    return X[:, 0] + rng.normal(0, 2 * X[:, 0].std(), len(X)) > X[:, 0].mean()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("columns", "values", "again"), [(3, 500, 100), (3, 500, 10), (1, 10**6, 100), (9, 5, 50)]
)
def test_copies_do_not_change_what_is_held_out_or_what_is_said_of_it(seed, columns, values, again):
    rng = np.random.default_rng(seed)
    X = rng.integers(values, size=(100, columns))
    y, rows = noisy(rng, X), np.r_[:100, :again]
    clean = compare({"KNN": KNN(1)}, X, y)["KNN"].predicted
    pasted = compare({"KNN": KNN(1)}, X[rows], y[rows])["KNN"].predicted
    assert_array_equal(pasted[100:], pasted[:again])
    assert abs(np.mean(pasted[:100] == y) - np.mean(clean == y)) < 0.1
    for (_, test), (_, alone) in zip(
        split(pd.DataFrame(X[rows]), y[rows], 5, None), split(pd.DataFrame(X), y, 5, None)
    ):
        assert set(rows[test]) == set(alone)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("columns", "values"), [(1, 40), (2, 3), (3, 5), (8, 2)])
def test_few_values_that_repeat_by_nature_are_no_copies(seed, columns, values):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.integers(values, size=(400, columns)))
    one_hot, twice = pd.get_dummies(X.astype(str)), pd.concat([X, 2 * X], axis=1, ignore_index=True)
    y = noisy(rng, X.to_numpy())
    for table, labels in [(X, y), (X, X[0] > 0), (one_hot, y), (twice, y)]:
        assert list(first_copies(table, labels)) == list(range(400))


def test_a_very_few_copies_leave_the_folds_as_they_were(capsys):
    X, y = (part.iloc[np.r_[:150, 0]] for part in load_iris(return_X_y=True, as_frame=True))
    theirs = StratifiedKFold(5, shuffle=True, random_state=0).split(X, y)
    assert [list(test) for _, test in split(X, y, 5, None)] == [list(test) for _, test in theirs]
    assert X.duplicated().sum() == 2 and capsys.readouterr().out == ""


def test_an_interrupt_keeps_the_finished_methods():
    class Interrupted(DummyClassifier):
        def fit(self, X, y):
            raise KeyboardInterrupt

    results = compare({"done": KNN(), "slow": Interrupted(), "later": KNN()}, *WINE)
    assert [len(result.accuracy) for result in results.values()] == [5, 0, 0]
    assert "interrupted" in results["later"].note
