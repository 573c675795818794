"""Files as people save them. Every remedy that a message offers is taken from it, and applied."""

import re
import tracemalloc
import unicodedata
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from pandas.testing import assert_frame_equal
from sample_table import CLEAN, TEXT, assert_clean, changed, grouped

from lspc_helpers import KNN, data_path, fit_model, load_table


@pytest.fixture
def load(tmp_path):
    def load(content, label="kind", **options):
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(index=False)
        path = tmp_path / "mine.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, label, **options)

    return load


def refusal(load, *arguments, **options):
    with pytest.raises(ValueError) as caught:
        load(*arguments, **options)
    assert len(str(caught.value)) < 1000
    return str(caught.value)


def offered(message, pattern):
    """Return each piece of Python that the message offers, as keyword arguments."""
    return [eval(f"dict({code})") for code in re.findall(pattern, message)]


def relabelings(message):
    return [eval(f"{{{code}}}") for code in re.findall(r"'[^']+': (?:None|'[^']+')", message)]


def test_a_clean_file_needs_no_remark(load):
    assert_clean(data := load(TEXT))
    assert data.notes + data.warnings == []


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (TEXT.replace(",", ";"), "separator"),
        (TEXT.replace(",", "\t"), "separator"),
        (TEXT.replace(",", "|"), "separator is '|'"),
        (TEXT.replace(",", ";").replace("bill length", '"bill\nlength"'), "separator is ';'"),
        (TEXT.replace(",", ";").replace("bill length", "bill, tip, base, mm"), "separator is ';'"),
        (TEXT.replace("bill length", "bill 'tip to base' mm"), ""),
        (CLEAN.to_csv(index=False, quoting=2).replace(",", ", "), ""),
        (TEXT.replace("\n", "\r"), ""),
        (TEXT.replace(",", " , "), "Spaces"),
        (TEXT.replace("dog", "dog\u00a0", 3), "Spaces"),
        (TEXT.replace("kind", "KIND").replace("bill length", "Bill_Length"), "'KIND'"),
        (TEXT.replace("dog\n", "dog\n,,,\n\n", 2), "Empty rows were skipped: 4"),
        ("\n" + TEXT.replace("\n", ",\r\n"), ""),
        ("\ufeff" + CLEAN.to_csv(index=False, quoting=1), ""),
        (unicodedata.normalize("NFD", TEXT[:300]) + TEXT[300:], ""),
    ],
    ids=range(15),
)
def test_an_untidy_file_gives_the_clean_result(load, text, note):
    assert_clean(data := load(text))
    assert note in " ".join(data.notes) and data.warnings == []


@pytest.mark.parametrize("text", [TEXT + " \n", " \n" + TEXT, ",,,\n" + TEXT, "\t\n" + TEXT])
def test_no_note_on_spaces_or_separators_is_untrue(load, text):
    assert_clean(data := load(text))
    assert [note for note in data.notes if not re.search("Empty rows|in row 2", note)] == []


def test_among_text_only_an_empty_cell_is_a_gap(load):
    table = changed("island", ["None", "-", "NA", ""])
    for options in [{}, {"categories": ["island"]}]:
        assert list(load(table, **options).X.island[:4].fillna("")) == ["None", "-", "NA", ""]
    assert list(load(table, missing=["-"]).X.island[:4].isna()) == [False, True, False, True]


@pytest.mark.parametrize("missing", [[-999], -999.0, ["-999"], "-999.0", np.array([-999])])
def test_a_number_for_a_gap_matches_however_it_is_written(load, missing):
    data = load(changed("mass", ["-999", "-999.0", "-9.99e2", "999"]), missing=missing)
    assert list(data.X.mass.isna()) == [True] * 3 + [False] * 37


def test_a_tiny_number_is_a_number_and_an_infinite_one_is_not(load):
    assert load(changed("mass", ["3.2e-120"])).X.mass[0] == 3.2e-120
    assert "'1e999' in row 2" in refusal(load, changed("mass", ["1e999"]))


def test_a_short_row_is_named_and_none_of_its_values_is_used(load):
    text = CLEAN[["kind", "bill length", "mass"]].to_csv(index=False)
    data = load(text.replace("dog,49.15,", "dog,"))
    assert list(data.X["bill length"]) == list(CLEAN["bill length"].drop(1))
    assert data.warnings == [
        "Rows with too few cells were left out: 1 (row 3). Give each gap its separator."
    ]
    mended = load(text.replace("dog,49.15,", "dog,,"))
    assert (list(mended.X.mass), mended.warnings) == (list(CLEAN.mass), [])


def test_a_short_row_is_named_when_every_line_ends_in_a_separator(load):
    text = CLEAN[["kind", "bill length", "mass"]].to_csv(index=False, lineterminator="\n")
    text = text.replace("\n", ",\n")
    assert "many cells: 1 (row 3)" in load(text.replace("dog,49.15,", "dog,")).warnings[0]
    assert load(TEXT.replace("kind", "kind,")).warnings == []


def test_rows_that_lack_only_an_unused_cell_are_named_and_kept(load):
    text = TEXT.replace("kind", "kind,note").replace("dog", "dog,shy")
    assert_clean(data := load(text, ignore="note"))
    assert "many cells: 20 (row 2, 4, 6," in data.warnings[0]


def test_a_stray_quote_swallows_no_row(load):
    lines = TEXT.splitlines()
    lines[8] = re.sub(r",(?=\D+,)", ',"', lines[8])
    lines[20] = re.sub(r",(?=\D+$)(?!.*,)", '",', lines[20])
    data = load("\n".join(lines))
    assert list(data.X.mass) == list(CLEAN.mass) and "quote in row 9" in data.notes[0]


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("code", lambda n: f"PC {n}" if n % 4 == 0 else n),
        ("code", lambda n: f"{n}-{''.join('ABCDEFGHIJ'[int(d)] for d in str(n))}"),
        ("code", lambda n: f"{n:08}"),
        ("code", lambda n: f"138 {n % 9000 + 1000} 5678"),
        ("code", lambda n: 10**17 + n),
        ("Customer number", lambda n: n),
        ("PassengerId", lambda n: n),
    ],
)
def test_ids_are_left_out_and_stop_nothing(load, name, pattern):
    ids = [pattern(n) for n in range(10_007, 700_000, 17_251)[:40]]
    assert_clean(data := load(CLEAN.assign(**{name: ids})))
    assert len(data.warnings) == 1 and "like an id" in data.warnings[0]


def test_one_pair_of_twins_in_a_large_table_needs_no_warning():
    data = load_table(data_path("pokemon.csv"), "type1", ["number", "name", "type2", "total"])
    assert data.X.duplicated().sum() == 1 and data.warnings == []


def test_copied_rows_are_named_even_under_new_ids(load):
    table = pd.concat([CLEAN, CLEAN[:3]]).assign(name=[f"bird{i}" for i in range(43)])
    (warning,) = load(table, ignore="name").warnings
    assert "look like copies" in warning and "3 (row 42, 43, 44)" in warning


def test_the_usual_marks_are_gaps_and_no_row_is_lost(load, capsys):
    marks = ["NA", "n/a", "?", "", "inf", "#N/A", "-", "NaN", "null"]
    data = load(changed("mass", marks))
    assert list(data.X.mass.isna()) == [True] * 9 + [False] * 31
    assert list(data.X.mass[9:]) == list(CLEAN.mass[9:])
    data.report()
    assert "| 9" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_an_old_encoding(load, encoding):
    content = TEXT.replace("Île", "南岛").replace("kind", "种类").encode(encoding)
    assert {"encoding": encoding} in offered(refusal(load, content, "种类"), r'encoding="[^"]+"')
    assert set(load(content, "种类", encoding=encoding).X.island) == {"南岛", "北岛"}


def test_chinese_read_as_western_text(load):
    content = "长度,种类\n1,猫\n".encode("gbk")
    assert 'encoding="gbk"' in refusal(load, content, "种类", encoding="cp1252")


MARKS = r"decimal='.', thousands=(?:None|'.')"


@pytest.mark.parametrize(
    ("mark", "sep", "rows"),
    [
        (",", ",", "mass > 0"),
        (",", ";", "mass > 999"),
        (".", ";", "mass > 999"),
        (".", ",", "mass > 0"),
    ],
)
def test_a_mark_that_could_be_either_gets_both_readings(load, mark, sep, rows):
    text = grouped(mark).loc[CLEAN.eval(rows), ["mass", "kind"]].to_csv(index=False, sep=sep)
    message = refusal(load, text)
    assert f"'1{mark}032' in row 2" in message
    meanings = [float(number) for number in re.findall(r"means ([\d.]+),", message)]
    assert sorted(meanings) == [1.032, 1032]
    assert [load(text, **remedy).X.mass[0] for remedy in offered(message, MARKS)] == meanings


@pytest.mark.parametrize(("sep", "decimal"), [(",", "."), ("\t", "."), (";", "."), (";", ",")])
def test_three_decimals_are_decimals_where_nothing_hints_otherwise(load, sep, decimal):
    table = CLEAN.assign(mass=1 + CLEAN.mass / 1000).round(3)
    table = table if sep == ";" else table[["mass", "kind"]]
    text = table.to_csv(index=False, sep=sep, decimal=decimal, float_format="%.3f")
    if sep == ";":  # Only the other column settles it.
        text = re.sub("(?m)^([^;]*)0;", r"\1;", text)
    assert list(load(text).X.mass) == list(table.mass)


@pytest.mark.parametrize(("usual", "odd"), [("{}%", "45"), ("${}", "€45"), ("{}.5", "4,5")])
def test_a_number_that_is_unlike_the_others_is_named(load, usual, odd):
    cells = [*map(usual.format, CLEAN.mass[:39]), odd]
    assert f"'{odd}' in row 41" in refusal(load, CLEAN.assign(mass=cells))


@pytest.mark.parametrize("count", [1, 25])
def test_numbers_with_a_stray_word_are_never_taken_for_categories(load, count):
    table = changed("mass", ["lost"] * count)
    message = refusal(load, table)
    assert "'mass' has 'lost' in row 2" in message
    gap, codes = offered(message, r"\w+=\[.*?\]")
    assert load(table, **gap).X.mass.isna().sum() == count
    assert load(table, **codes).X.mass[0] == "lost"
    assert "mass" not in load(table, ignore=["mass"]).X


def test_numbers_with_units_are_never_taken_for_categories(load):
    assert "'1032 g'" in refusal(load, CLEAN.assign(mass=CLEAN.mass.astype(str) + " g"))


@pytest.mark.parametrize(("usual", "other"), [("cat", "Cat"), ("1", "1.0")])
def test_two_spellings_of_a_class(load, usual, other):
    table = changed("kind", [other, "dog"] * 5).replace("cat", usual)
    one, two = relabelings(refusal(load, table))
    assert list(load(table, relabel=one).y) == [usual, "dog"] * 20
    assert list(load(table, relabel=two).y) == list(table.kind)


def test_a_class_called_na(load):
    table = changed("kind", ["NA"] * 6)
    a_class, a_gap = relabelings(refusal(load, table))
    assert list(load(table, relabel=a_class).y) == list(table.kind)
    data = load(table, relabel=a_gap)
    assert list(data.X.mass) == list(CLEAN.mass[6:])
    assert "left out: 6 (row 2, 3, 4, 5, 6, 7)" in data.warnings[0]


def test_a_class_with_too_few_rows(load):
    table = changed("kind", ["catt", "dog", "catt"])
    merge, leave_out = relabelings(refusal(load, table))
    assert_clean(load(table, relabel=merge))
    assert len(load(table, relabel=leave_out).y) == 38
    assert len(load(table, folds=2).y) == 40


def test_columns_that_are_left_out_are_named(load):
    names = [f"bird{i}" for i in range(40)]
    table = CLEAN.assign(seen=pd.date_range("2025", periods=40), notes="", name=names)
    assert_clean(data := load(table.to_csv()))
    named = [warning.split("'")[1] for warning in data.warnings]
    assert named == ["Unnamed: 0", "seen", "notes", "name"]
    (remedy,) = offered(data.warnings[-1], r"keep=\[.*\]")
    assert list(load(table, **remedy).X.name) == names


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        ([f"town {i // 4}" for i in range(200)], "50 categories"),
        (["Aa", "Aa", "aa", "aa"] * 50, "'Aa', 'aa'"),
    ],
)
def test_a_suspect_column_is_kept_with_a_warning(load, values, warning):
    table = pd.DataFrame({"extra": values, "mass": np.sin(range(200)), "kind": [0, 1] * 100})
    data = load(table)
    assert list(data.X.extra) == values and len(data.warnings) == 1 and warning in data.warnings[0]


def test_two_spellings_of_a_word_are_one_category(load):
    table = CLEAN.assign(sex=["Male", "male", "male", "female", "female"] * 8)
    data = load(table)
    assert list(data.X.sex) == list(table.sex.str.lower())
    (remedy,) = offered(data.notes[0], r"categories=\[.*\]")
    assert list(load(table, **remedy).X.sex) == list(table.sex)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (TEXT.replace("mass", "kind"), {}, "Two columns are named 'kind'"),
        (TEXT, {"label": "knid"}, "Did you mean 'kind'"),
        (TEXT, {"label": "mass"}, "If the column is a measurement"),
        (TEXT, {"relabel": {"cow": "cat"}}, "relabel names 'cow'"),
        (TEXT, {"groups": "island"}, "2 groups, too few for 5 folds"),
        (TEXT, {"groups": "kind", "folds": 2}, "occurs in only one group"),
        (changed("mass", [""]), {"groups": "mass"}, "Row 2 has no group"),
        (CLEAN.assign(kind="cat"), {}, "at least two classes"),
        (CLEAN[["kind"]], {}, "No feature is left"),
        (CLEAN[:0], {}, "no rows"),
        ("", {}, "no rows"),
        ("kind," * 12_000, {}, "no rows"),
        (TEXT, {"skiprows": "1"}, "skiprows must be a whole number"),
        (TEXT, {"folds": 1}, "folds must be a whole number >= 2"),
        (TEXT, {"decimal": ";"}, "decimal must be"),
        (TEXT, {"delimiter": ";"}, "no option 'delimiter'. The options are 'sep'"),
        (TEXT.replace("dog", "dog,shy", 1), {}, "Row 3 has more cells"),
        (CLEAN.assign(note="shy").to_csv(index=False).replace(",note", ""), {}, "Row 2 has more"),
        (TEXT, {"encoding": "excel"}, "knows no encoding named 'excel'"),
    ],
    ids=range(19),
)
def test_a_refusal_names_its_cause(load, content, options, message):
    assert message in refusal(load, content, **options)


def test_messages_stay_short_on_a_wide_table(load):
    wide = pd.DataFrame("1,500", range(10), range(100)).assign(kind=CLEAN.kind)
    assert "96 more" in refusal(load, wide)
    assert "…" in refusal(load, wide, "species")


def test_a_workbook(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "mine.xlsx") as writer:
        pd.DataFrame({"Read me": ["Hello"]}).to_excel(writer, sheet_name="About", index=False)
        CLEAN.to_excel(writer, sheet_name="Birds", index=False, startrow=2, startcol=1)
    assert "set sheet to one of 'About', 'Birds'" in refusal(load_table, path, "kind")
    assert_clean(load_table(path, "kind", sheet="Birds", decimal=","))
    assert "no sheet 'Cats'" in refusal(load_table, path, "kind", sheet="Cats")
    path.write_text(TEXT, encoding="utf-8")
    assert "does not open as a workbook" in refusal(load_table, path, "kind")


def test_new_rows_in_another_order_with_gaps_and_strangers(load, tmp_path, capsys):
    data, new = load(TEXT), tmp_path / "new.csv"
    new.write_text("ISLAND,tag,mass,Bill Length\nîle,007,NA,40\nMars,,900,\n", encoding="utf-8")
    rows = data.read_new(new)
    assert list(rows) == ["island", "tag", "mass", "bill length"]
    assert (list(rows.island), list(rows.tag)) == (["Île", "Mars"], ["007", ""])
    assert re.search("features: 2.*never saw.*'Mars'", capsys.readouterr().out, re.DOTALL)
    prepared = fit_model(KNN(), data.X, data.y)[0].transform(rows[data.X.columns])
    assert prepared[:, 2:].tolist() == [[1, 0], [0, 0]]


def test_new_rows_in_which_whole_columns_are_empty(load, tmp_path):
    data, new = load(TEXT), tmp_path / "new.csv"
    new.write_text("island,mass,bill length\n,,40\n", encoding="utf-8")
    assert fit_model(KNN(), data.X, data.y).predict(data.read_new(new)).shape == (1,)


def test_a_new_file_has_options_and_messages_of_its_own(load, tmp_path):
    data, new = load("Title\n" + TEXT, skiprows=1), tmp_path / "new.csv"
    new.write_text(TEXT, encoding="utf-16")
    assert re.search("utf-16.*new_options", refusal(data.read_new, new), re.DOTALL)
    assert_frame_equal(data.read_new(new, encoding="utf-16")[data.X.columns], data.X)
    CLEAN[["island"]].to_csv(new, index=False)
    assert re.search("'bill length'.*no column 'mass'", refusal(data.read_new, new, skiprows=0))


def test_new_values_far_outside_the_training_range_are_named(load, tmp_path, capsys):
    data, new = load(TEXT, thousands="."), tmp_path / "new.csv"
    new.write_text("bill length,mass,island\n62,650,\n45.500,900,\n40,1.2,\n", encoding="utf-8")
    data.read_new(new)
    said = re.findall(r"whose '(.*)' lies far outside.*: 1 \(row (\d)\)", capsys.readouterr().out)
    assert said == [("bill length", "3"), ("mass", "4")]


def test_new_rows_of_units_and_totals_are_named_and_get_no_prediction(load, tmp_path, capsys):
    data, new = load(TEXT), tmp_path / "new.csv"
    new.write_text("tag,bill length,mass,island\n,mm,g,\na,40,900,Île\nTotal,40,900,\n", "utf-8")
    rows, original = data.read_with_original(new)
    assert (list(rows.index), list(original.tag)) == ([3], ["", "a", "Total"])
    assert "no prediction: 2 (row 2, 4)" in capsys.readouterr().out
    assert list(data.read_new(new).index) == [0]


@pytest.mark.parametrize("last", ["b,,,", "b,NA,?,", "Weighed at noon", ",Weighed at noon,,"])
def test_a_new_row_with_no_feature_gets_no_prediction(load, tmp_path, capsys, last):
    (new := tmp_path / "new.csv").write_text(f"tag,bill length,mass,island\na,40,900,\n{last}")
    rows, original = load(TEXT).read_with_original(new)
    assert (list(rows.index), list(original.index)) == ([2], [2, 3])
    assert re.search(r"Warning: .*: 1 \(row 3\)", capsys.readouterr().out)


@pytest.mark.parametrize("rows", ["0.5\nO.7", "O.7\n0.5"])
def test_a_mistyped_number_is_no_row_of_units(load, tmp_path, rows):
    (new := tmp_path / "new.csv").write_text(f"mass\n{rows}")
    assert "'mass' has 'O.7' in row" in refusal(load(CLEAN[["mass", "kind"]]).read_new, new)


def test_a_new_file_that_settles_no_mark_takes_that_of_the_table(load, tmp_path):
    (new := tmp_path / "new.csv").write_text("bill length;mass;island\n40;1.032;\n")
    data = load(CLEAN.to_csv(index=False, sep=";", decimal=","))
    assert list(data.read_new(new).mass) == [1032]
    assert "two ways" in refusal(load(TEXT).read_new, new)


@pytest.mark.parametrize(("look", "options"), [("00000", {}), ("General", {"categories": "zip"})])
def test_a_workbooks_code_is_the_padded_code_of_a_csv_file(tmp_path, look, options):
    def edit(sheet):
        sheet["E1"] = "zip"
        for row in range(2, 42):
            sheet.cell(row, 5, [501, 2139, 7030][row % 3]).number_format = look

    data = load_table(edited_workbook(tmp_path / "mine.xlsx", edit), "kind", **options)
    (new := tmp_path / "new.csv").write_text("zip,bill length,mass,island\n00501,40,900,\n")
    assert data.read_new(new).zip[0] == data.X.zip[1] and data.X.zip.dtype == object


def test_a_category_called_total_is_no_total(load, tmp_path):
    data, new = load(changed("island", ["Total"] * 9)), tmp_path / "new.csv"
    new.write_text("island,bill length,mass\nTotal,40,900\n", encoding="utf-8")
    assert list(data.read_new(new).island) == ["Total"]


def edited_workbook(path, edit):
    CLEAN.to_excel(path, index=False)
    book = load_workbook(path)
    edit(book.active)
    book.save(path)
    return path


def test_merged_cells_give_their_value_to_each_row(tmp_path):
    path = edited_workbook(tmp_path / "mine.xlsx", lambda sheet: sheet.merge_cells("C2:C11"))
    assert list(load_table(path, "kind").X.island) == [CLEAN.island[0]] * 10 + [*CLEAN.island[10:]]


def test_formulas_give_their_results_once_they_are_calculated(tmp_path):
    def edit(sheet):
        sheet["B2"], sheet["C2"] = "=1000+32", '=""'

    path = edited_workbook(tmp_path / "mine.xlsx", edit)
    assert "formulas in 'mass' were never calculated" in refusal(load_table, path, "kind")
    assert list(load_table(path, "kind", ["mass", "island"]).X) == ["bill length"]
    # A spreadsheet stores each result beside its formula.
    with (
        zipfile.ZipFile(path) as old,
        zipfile.ZipFile(saved := tmp_path / "saved.xlsx", "w") as new,
    ):
        for name in old.namelist():
            xml = re.sub(rb"(\+32</f>)<v ?(/>|></v>)", rb"\1<v>1032</v>", old.read(name))
            new.writestr(name, xml.replace(b'<c r="C2"', b'<c r="C2" t="str"'))
    X = load_table(saved, "kind").X
    assert list(X.mass) == list(CLEAN.mass) and X.island.isna().sum() == 1


def test_a_stray_format_in_the_last_cell_of_a_sheet_changes_nothing(tmp_path):
    def edit(sheet):
        sheet["XFD1048576"].number_format = "0.00"

    assert_clean(data := load_table(edited_workbook(tmp_path / "mine.xlsx", edit), "kind"))
    assert data.notes == []


def test_past_a_limit_a_file_is_refused_in_little_memory(tmp_path):
    line, large, packed = (tmp_path / name for name in ("line.csv", "large.csv", "packed.xlsx"))
    line.write_bytes(TEXT.encode() * 3000 + b"1," * 10_000_000)
    with large.open("wb") as file:
        file.truncate(200_000_001)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(large, "xl/worksheets/sheet1.xml")
    tracemalloc.start()
    try:
        messages = [refusal(load_table, path, "kind") for path in (line, large, packed)]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert [re.search(r"over \d+ MB", text)[0] for text in messages] == [
        f"over {size} MB" for size in (1, 200, 200)
    ]
    assert peak < 5e6
