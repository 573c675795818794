"""Files as programs and people lay them out load with no setting, and say what was done."""

import csv
import io

import pytest
from openpyxl import Workbook
from pandas.testing import assert_frame_equal
from sample_table import CLEAN, TEXT, assert_clean, grouped

from lspc_helpers import load_table

NAMES, *ROWS = csv.reader(io.StringIO(TEXT))
UNITS = [["mm", "g", "", "category"], ["tip to base", "at 12 noon", "where seen", "as told"]]


def rewritten(change, column):
    return [NAMES, *([*row[:column], change(row[column]), *row[column + 1 :]] for row in ROWS)]


def after_names(pattern):
    """Start each row with a name that has no column name, and with the label after a number."""
    names, *rows = ([*row[:2], row[3], row[2]] for row in [NAMES, *ROWS])
    return [names, *([pattern.format(i), *row] for i, row in enumerate(rows, 1))]


LAYOUTS = {
    "title": ([["Birds, by kind and mass"], ["Label:", "kind"], [], NAMES, *ROWS], "in row 4"),
    "title that is the label": ([["kind", "", "", ""], NAMES, *ROWS], "in row 2"),
    "title like a header": ([["Sorted by", "kind", "then", "mass"], NAMES, *ROWS], "in row 2"),
    "title on two lines": ([['5" birds\nof 2025'], NAMES, *ROWS], "in row 2"),
    "long preamble": ([*([f"# line {i}"] for i in range(60)), NAMES, *ROWS], "in row 61"),
    "notes": ([NAMES, *UNITS, *ROWS], "skipped: 2 (row 2, 3)"),
    "total": ([NAMES, *ROWS, ["1800.5", "52000", "", "Total"]], "skipped: 1 (row 42)"),
    "footnote": ([NAMES, *ROWS, ["Source: the field book", "", "", ""]], "skipped: 1 (row 42)"),
    "row names": (after_names("r{}"), "start with a name"),
    "row numbers": (after_names("{}"), "with a name"),
    "decimal commas": (rewritten(lambda cell: cell.replace(".", ","), 0), "Decimal commas"),
    "percentages": (rewritten("{}00 %".format, 1), "'103200 %' was read as 1032"),
    "currency": (rewritten(lambda cell: f"${int(cell):,}.00", 1), "'$1,032.00' was read as 1032"),
    "spaced digits": (
        rewritten(lambda cell: f"{int(cell):_}".replace("_", "\u202f"), 1),
        "as 1032",
    ),
}


def write(path, rows, sep):
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=sep).writerows(rows)
    else:
        book = Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
        book.save(path)
    return path


@pytest.mark.parametrize(("suffix", "sep"), [(".csv", ","), (".csv", ";"), (".xlsx", None)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_clean_table_and_the_clean_new_rows(tmp_path, layout, suffix, sep):
    rows, note = LAYOUTS[layout]
    assert_clean(data := load_table(path := write(tmp_path / f"mine{suffix}", rows, sep), "kind"))
    assert note in " ".join(data.notes)
    assert_frame_equal(data.read_new(path)[data.X.columns], data.X)


R_TABLE = CLEAN.set_axis([f"r{i}" for i in range(40)]).to_csv(sep=" ", quoting=2, index_label=False)
TEXTS = {
    "Excel's first line": ("sep=;\n" + TEXT.replace(",", ";"), "in row 2"),
    "a comma after each row": (
        TEXT.replace("\n", ",\n").replace("kind,", "kind"),
        "end of each row",
    ),
    "three commas after each": (TEXT.replace("\n", ",,,\n").replace("kind,,,", "kind"), "end of"),
    "write.table": (R_TABLE, "start with a name"),
    "aligned": (CLEAN.rename(columns={"bill length": "bill"}).to_string(index=False), "is ' '"),
    "colons": (TEXT.replace(",", ":"), "is ':'"),
    "a title with a quote": (
        '"Birds" of 5" or more\n' + CLEAN.to_csv(index=False, quoting=1),
        "row 2",
    ),
    "thousands": (grouped(",").to_csv(index=False), "'1,032' was read as 1032"),
    "both marks": (
        grouped(".").to_csv(index=False, sep=";", decimal=","),
        "'1.032' was read as 1032",
    ),
}


@pytest.mark.parametrize("case", TEXTS)
def test_a_way_of_writing_text_gives_the_clean_table(tmp_path, case):
    text, note = TEXTS[case]
    (path := tmp_path / "mine.csv").write_bytes(text.encode())
    assert_clean(data := load_table(path, "kind"))
    assert note in " ".join(data.notes)


def test_the_settings_still_serve(tmp_path):
    text = "kind::a::b::c::d\n" + grouped(".").to_csv(index=False, sep=";").replace(";", "::")
    (path := tmp_path / "mine.csv").write_bytes(text.encode())
    assert_clean(load_table(path, "kind", sep="::", skiprows=1, thousands="."))


def test_a_class_that_is_named_like_its_column_is_no_header(tmp_path):
    CLEAN.rename(columns={"kind": "cat"}).to_csv(path := tmp_path / "mine.csv")
    assert_clean(load_table(path, "cat"))


def test_a_workbook_whose_last_column_has_no_name(tmp_path):
    def load(names, rows):
        rows = [names, *([f"r{i}", *row] for i, row in enumerate(rows))]
        return load_table(write(tmp_path / "mine.xlsx", rows, None), "kind")

    assert_clean(load(["tag", *NAMES], [[*row, f"note {row}"] for row in ROWS]))
    with pytest.raises(ValueError, match="Name it, or move the names"):
        load(NAMES, ROWS)  # The islands would make as good a label as the kinds.
