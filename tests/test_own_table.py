"""Chapter 11's cells, run on a reader's file with only the loading cell changed."""

import re

import numpy as np
import pandas as pd
import pytest
from project import ROOT, read_notebook

from lspc_helpers.drawing import tables

CHAPTER = read_notebook(ROOT / "book" / "11_your_own_data.ipynb")
LABELS = ["$5 or $10", "<b>big", "café", "007", "NA"]


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    codes = np.repeat(np.arange(len(LABELS)), 8)
    columns = {name: (codes + rng.normal(0, 0.3, len(codes))).round(3) for name in ("a$", "b$")}
    return pd.DataFrame(columns | {"kind": np.array(LABELS)[codes]})


@pytest.fixture
def run_chapter(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(tables, "display", lambda bundle, raw: shown.append(bundle))

    def run(text, whole=False, **changes):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        settings = {"path": str(tmp_path / "mine.csv"), "label": "kind", "ignore": []}
        names = {"shown": shown}
        for source in (cell.source for cell in CHAPTER.cells if cell.cell_type == "code"):
            if loading := "pd.read_csv" in source:
                for name, value in (settings | {"two_features": None} | changes).items():
                    old = re.search(rf"(?m)^{name} = .*|^    {name}=.*", source)[0]
                    source = source.replace(old, f"{name}={value!r}" + "," * old.startswith(" "))
            exec(source, names)
            if loading and not whole:
                break
        return names

    return run


def test_the_whole_chapter_runs_and_keeps_labels_as_typed(run_chapter, table):
    names = run_chapter(table.to_csv(index=False), whole=True)
    assert list(names["y"]) == list(table.kind)
    assert len(names["ran"]) == len(names["models"])
    assert np.mean(names["ran"]["Logistic"].accuracy) > 0.6
    markup = "".join(bundle["text/html"] for bundle in names["shown"])
    assert "&lt;b&gt;big" in markup and "<b>" not in markup
    assert "$5 or $10" in markup and "café" in markup
    for settings in names["boundaries"].all_settings():
        assert "training accuracy" in names["boundaries"].frame(**settings)[1]
    assert names["first_look"].frame()[0] != names["contest"].frame()[0]


def test_one_feature_is_enough(run_chapter, table):
    names = run_chapter(table.drop(columns="b$").to_csv(index=False), whole=True)
    assert "training accuracy" in names["boundaries"].frame()[1]


def test_semicolons_decimal_commas_and_a_title(run_chapter, table):
    text = "My results\n" + table.to_csv(index=False, sep=";", decimal=",")
    names = run_chapter(text, sep=";", decimal=",", skiprows=1)
    np.testing.assert_allclose(names["X"], table[["a$", "b$"]])


@pytest.mark.parametrize(
    ("write", "changes", "message"),
    [
        (lambda t: t.to_csv(index=False, sep=";"), {}, 'one column.*sep=";"'),
        (lambda t: "Title\n" + t.to_csv(index=False), {}, "skiprows=1"),
        (lambda t: t.to_csv(index=False, sep=";", decimal=","), {"sep": ";"}, 'decimal=","'),
        (lambda t: t.to_csv(index=False), {"label": "knid"}, "Did you mean 'kind'"),
        (lambda t: t.to_csv(index=False), {"label": "KIND"}, "Did you mean 'kind'"),
        (lambda t: t.to_csv(), {}, "'Unnamed: 0' has no name"),
        (lambda t: t.assign(note="x").to_csv(index=False), {}, "'note' holds text.*ignore"),
        (lambda t: t.assign(gap=t["a$"][1:]).to_csv(index=False), {}, "'gap' has missing"),
        (lambda t: t.assign(kind=t.kind[1:]).to_csv(index=False), {}, "'kind' has missing"),
        (lambda t: t[5:].to_csv(index=False), {}, "too few rows for 5 folds.*has 3"),
        (lambda t: t.to_csv(index=False), {"two_features": ["a$", "z"]}, "two_features is"),
    ],
)
def test_a_bad_file_gets_a_message_with_a_remedy(run_chapter, table, write, changes, message):
    with pytest.raises(ValueError, match=message):
        run_chapter(write(table), whole=True, **changes)
