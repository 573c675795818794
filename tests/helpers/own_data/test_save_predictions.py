import shutil

import pandas as pd
import pytest
from openpyxl import load_workbook
from project import RELEASED

from lspc_helpers import save_predictions

TEXTS = ["=1+1", "+cmd", "-A1", "@SUM(A1)", "企鹅", "-1", "a, b"]
TABLE = pd.DataFrame({"=name": TEXTS, "size": -1.5, "predicted": "猫"})


def test_a_csv_has_the_mark_that_excel_needs_and_no_formula(tmp_path):
    save_predictions(TABLE, path := tmp_path / "out.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    saved = pd.read_csv(path)
    assert list(saved["'=name"]) == ["'" + text for text in TEXTS[:4]] + TEXTS[4:]
    assert set(saved["size"]) == {-1.5}


def test_a_workbook_keeps_text_as_text(tmp_path):
    save_predictions(TABLE, path := tmp_path / "out.xlsx")
    # A formula would come back empty, since nothing has computed it.
    pd.testing.assert_frame_equal(pd.read_excel(path), TABLE)


def test_a_number_in_any_notation_and_a_dash_get_no_apostrophe(tmp_path):
    plain, risky = (
        ["-3,5", "+1 200.5", "-5%", "-1e-3", "-", "--"],
        ["-1+2", "--A1", " =1", "-1\n=2"],
    )
    save_predictions(pd.DataFrame({"a": plain + risky}), path := tmp_path / "out.csv")
    assert list(pd.read_csv(path).a) == plain + [f"'{text}" for text in risky]


def test_gaps_stay_gaps_and_no_character_spoils_a_workbook(tmp_path):
    table = pd.DataFrame({"a\uffff": ["x\uffff\1", pd.NA, "#N/A"], "b": pd.array([1, 2, None])})
    save_predictions(table, path := tmp_path / "out.xlsx")
    sheet = load_workbook(path).active
    assert list(sheet.values) == [("a ", "b"), ("x  ", 1), (None, 2), ("#N/A", None)]
    assert sheet["A4"].data_type == "s"


@pytest.mark.parametrize("name", ["predictions.csv", "predictions.xlsx"])
def test_a_file_that_a_release_saved_is_still_ours(tmp_path, name):
    shutil.copytree(RELEASED / "3" / "saved", tmp_path, dirs_exist_ok=True)
    save_predictions(TABLE, path := tmp_path / name)
    assert len((pd.read_csv if name.endswith("csv") else pd.read_excel)(path)) == len(TABLE)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_rerun_replaces_its_own_output_unless_it_was_edited(tmp_path, name):
    save_predictions(TABLE, path := tmp_path / name)
    first = path.read_bytes()
    save_predictions(TABLE[:2], path)
    assert path.read_bytes() != first
    path.write_bytes(edited := path.read_bytes() + b"my note")
    with pytest.raises(FileExistsError, match="changed since"):
        save_predictions(TABLE, path)
    assert path.read_bytes() == edited


def test_another_file_is_kept_even_if_it_looks_like_the_output(tmp_path):
    TABLE.to_csv(path := tmp_path / "mine.csv", index=False)
    before = path.read_bytes()
    with pytest.raises(FileExistsError, match="did not write it"):
        save_predictions(TABLE, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_an_earlier_output_is_kept_once_it_is_an_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_predictions(TABLE, "out.csv")
    with pytest.raises(FileExistsError, match="one of your input files"):
        save_predictions(TABLE, "out.csv", inputs=[None, tmp_path / "out.csv"])


def test_a_name_that_cannot_be_written(tmp_path):
    with pytest.raises(ValueError, match="must end in .csv or .xlsx"):
        save_predictions(TABLE, tmp_path / "out.txt")
    with pytest.raises(OSError, match="folder exists"):
        save_predictions(TABLE, tmp_path / "nowhere" / "out.csv")
