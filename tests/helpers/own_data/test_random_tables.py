"""Random tables, as spreadsheets save them: every row is accounted for, and saved as typed."""

import csv
import datetime
import io
import random
import re

import pandas as pd
import pytest
from openpyxl import Workbook, load_workbook

from lspc_helpers import load_table, save_predictions

COLLARS = ["None", "NA", "-", "chain", "Chain", " red ", "a, b", "a;b", '5" wide', "企鹅", ""]
NOTES = ["007", "981020000123456789", "TRUE", "01/03/2025", "two\nlines", '"shy"', "=1+1", ""]
TYPED = [
    (datetime.datetime(2025, 3, 1), "dd/mm/yyyy"),
    (datetime.time(8, 30), "h:mm"),
    (datetime.timedelta(hours=30), "[h]:mm"),
    (True, "General"),
    (2139, "00000"),
    (0.256, "0.0%"),
    ("02139", "@"),
    ("#DIV/0!", "General"),
]


def random_rows(rng):
    """Return the names, and rows whose length is their own row number. Some rows are empty."""
    names, rows = rng.sample(["Length ", "collar", "note", "kind"], 4), {}
    for number in range(2, rng.randint(25, 40)):
        kind = rng.choice(["cat", "dog"] * 4 + [""])
        row = {"Length ": number + 0.5, "collar": rng.choice(COLLARS), "note": rng.choice(NOTES)}
        rows[number] = [(row | {"kind": kind})[name] for name in names]
    return names, {number: row for number, row in rows.items() if rng.random() > 0.1}


def named(lines, about):
    found = re.findall(rf"(?:{about}).*: (\d+) \(row ([\d, ]+)\)", "\n".join(lines))
    numbers = [int(number) for _, listed in found for number in listed.split(", ")]
    assert len(numbers) == sum(int(count) for count, _ in found)
    return numbers


def assert_accounted_for(data, last):
    used = [int(length) for length in data.X["Length"]]
    left_out = named(data.notes + data.warnings, "left out|skipped")
    first = min(used + left_out)
    assert first == 2 and sorted(used + left_out) == list(range(2, last + 1))


def save_with_predictions(data, path, save_as):
    """Predict each row's own length, so that a prediction beside the wrong row shows."""
    rows, original = data.read_with_original(path)
    save_predictions(original.assign(predicted=rows["Length"]), save_as)


@pytest.mark.parametrize("seed", range(25))
def test_a_csv_file(tmp_path, seed):
    rng = random.Random(seed)
    (names, rows), sep = random_rows(rng), rng.choice(",;\t")
    decimal, at = rng.choice(".,"), names.index("Length ")
    for row in rows.values():
        row[at] = rng.choice(["{}", "{:.2f}", "0{}"]).format(row[at]).replace(".", decimal)
    short = rng.choice(list(rows))
    rows[short] = rows[short][: rng.choice([3, 4])]
    if not any(rows[short]):
        del rows[short]
    text = io.StringIO()
    quoting, end = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), rng.choice(["\n", "\r\n"])
    writer = csv.writer(text, delimiter=sep, quoting=quoting, lineterminator=end)
    empty = rng.choice([[], [""] * 4])
    writer.writerows([names, *(rows.get(number, empty) for number in range(2, max(rows) + 1))])
    content = text.getvalue().removesuffix(rng.choice([end, ""]))
    (path := tmp_path / "mine.csv").write_bytes(content.encode(rng.choice(["utf-8", "utf-8-sig"])))

    data = load_table(path, "kind", ["note"], folds=2, categories=["collar"])
    assert_accounted_for(data, max(rows))
    assert named(data.warnings, "too few") == [n for n, row in rows.items() if len(row) < 4]
    assert named(data.warnings, "several") == [n for n, row in rows.items() if "two\nlines" in row]

    save_with_predictions(data, path, tmp_path / "out.csv")
    save_with_predictions(data, path, tmp_path / "out.xlsx")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        from_csv = [
            [cell.replace("'=", "=") for cell in row] for row in csv.reader(file, delimiter=sep)
        ]
    sheet = load_workbook(tmp_path / "out.xlsx", data_only=True).active
    from_workbook = [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
    expected = [[*names, "predicted"]]
    for number in range(2, max(rows) + 1):
        row = rows.get(number, [])
        lacks_a_feature = not row or (len(row) < 4 and names[3] in ("Length ", "collar"))
        expected.append([*row, *[""] * 4][:4] + ["" if lacks_a_feature else str(number + 0.5)])
    assert from_csv == [[*row[:4], row[4].replace(".", decimal)] for row in expected]
    for row in from_workbook[1:]:  # Numbers that would look the same are stored as numbers.
        row[at] = row[at].replace(".", decimal)
    assert from_workbook == expected


@pytest.mark.parametrize("seed", range(12))
def test_a_workbook(tmp_path, seed):
    rng = random.Random(seed)
    (names, rows), book = random_rows(rng), Workbook()
    for number, row in ({1: names} | rows).items():
        for column, (name, value) in enumerate(zip(names, row), 1):
            cell = book.active.cell(number, column, value)
            if value == "=1+1":
                cell.data_type = "s"
            if name == "note" and number > 1 and rng.random() < 0.6:
                cell.value, cell.number_format = rng.choice(TYPED)
            if name == "Length " and number > 1:
                cell.number_format = rng.choice(["General", "0.00", '0.0 "cm"'])
    book.active.column_dimensions["B"].width = 31
    book.save(path := tmp_path / "mine.xlsx")

    data = load_table(path, "kind", ["note"], folds=2, categories=["collar"])
    assert_accounted_for(data, max(rows))

    def described(cells):
        return [c.value is None or (c.value, c.data_type, c.number_format) for c in cells]

    save_with_predictions(data, path, tmp_path / "out.xlsx")
    before, after = (load_workbook(file).active for file in (path, tmp_path / "out.xlsx"))
    assert [described(row[:4]) for row in after] == [described(row) for row in before]
    assert [cell.value for cell in after["E"]] == [
        "predicted",
        *(n + 0.5 if n in rows else None for n in range(2, max(rows) + 1)),
    ]
    assert after.column_dimensions["B"].width == 31


def test_a_workbooks_cells_keep_their_look_in_a_csv_file(tmp_path):
    book = Workbook()
    book.active.append(["Length", "note", "kind"])
    for number, (value, number_format) in enumerate(TYPED, 2):
        book.active.append([number + 0.5, value, number % 2])
        book.active.cell(number, 2).number_format = number_format
    book.save(path := tmp_path / "mine.xlsx")
    save_with_predictions(load_table(path, "kind", "note", folds=2), path, tmp_path / "out.csv")
    saved = pd.read_csv(tmp_path / "out.csv").note.drop(2)
    assert list(saved) == ["2025-03-01", "08:30:00", "True", "02139", "0.256", "02139", "#DIV/0!"]
