"""A reader who does what each refusal says arrives at the clean table."""

import re

import pandas as pd
import pytest
from sample_table import CLEAN, TEXT, assert_clean, changed

from lspc_helpers import load_table

SETTING = (
    r"folds=\d+|encoding=\"[^\"]+\"|missing=\[.*?\]"
    r"|(?<=or set )\w+ = (?:None|\[\])"
)
WITH_SITES = CLEAN.assign(site=[i // 14 for i in range(40)])


def first_setting(message, options):
    """Return the options after the first change that the message spells out."""
    if found := re.search(SETTING, message):
        return options | eval(f"dict({found[0]})")
    if found := re.search(r"Did you mean '(.*)'\?", message):
        return options | {"label": found[1]}
    if found := re.search(r"sheet to one of .*'(\w+)'\.", message):
        return options | {"sheet": found[1]}
    entry = re.search(r"'[^']+': (?:None|'[^']+')", message)[0]
    return options | {"relabel": options.get("relabel", {}) | eval(f"{{{entry}}}")}


def follow(path, **options):
    options, messages = {"label": "kind"} | options, []
    while True:
        try:
            data = load_table(path, **options)
        except ValueError as error:
            assert str(error) not in messages, "The advice goes round in a circle."
            messages.append(str(error))
            options = first_setting(str(error), options)
        else:
            assert messages, "Nothing was refused."
            return data


def written(path, content):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


SETTINGS = {
    "misspelled label": (TEXT, {"label": "knid"}),
    "another table's settings": (TEXT, {"ignore": ["name"], "categories": "zip", "groups": "who"}),
    "three spellings": (changed("kind", ["Cat", "dog", "CAT"]), {}),
    "typing slips": (changed("kind", ["catt", "dgo"]), {}),
    "too many folds": (TEXT, {"folds": 30}),
    "few groups": (WITH_SITES, {"groups": "site"}),
}


@pytest.mark.parametrize("case", SETTINGS)
def test_advice_on_settings(tmp_path, case):
    content, options = SETTINGS[case]
    assert_clean(follow(written(tmp_path / "mine.csv", content), **options))


@pytest.mark.parametrize("encoding", ["utf-8", "excel"])
def test_advice_on_the_encoding(tmp_path, encoding):
    path = written(tmp_path / "mine.csv", TEXT.replace("Île", "南岛").encode("gbk"))
    assert set(follow(path, encoding=encoding).X.island) == {"南岛", "北岛"}


def test_advice_on_several_words_for_a_gap(tmp_path):
    data = follow(written(tmp_path / "mine.csv", changed("mass", ["lost", "broken", "lost"])))
    assert data.X.mass[:3].isna().all() and list(data.X.mass[3:]) == list(CLEAN.mass[3:])


def test_fewer_folds_are_not_advised_for_a_class_of_one(tmp_path):
    with pytest.raises(ValueError, match="'owl': None") as caught:
        load_table(written(tmp_path / "mine.csv", changed("kind", ["owl"])), "kind")
    assert not re.search("folds=|[Ll]ower", str(caught.value))


def test_advice_on_a_class_in_one_group(tmp_path):
    table = pd.concat([WITH_SITES, WITH_SITES[:5].assign(kind="owl")])
    assert_clean(follow(written(tmp_path / "mine.csv", table), groups="site"))


@pytest.mark.parametrize("options", [{}, {"sheet": "Sheet1"}])
def test_advice_on_sheets_for_the_table_and_for_new_rows(tmp_path, options):
    with pd.ExcelWriter(path := tmp_path / "mine.xlsx") as writer:
        pd.DataFrame().to_excel(writer, sheet_name="Empty")
        title = pd.DataFrame(columns=["My birds"])
        for table, row in [(title, 0), (CLEAN, 2)]:
            table.to_excel(writer, sheet_name="Birds", index=False, startrow=row)
    assert_clean(data := follow(path, **options))
    with pytest.raises(ValueError, match="(?s)'Empty', 'Birds'.*new_options"):
        data.read_new(path, sheet=0)


def at_row(old, new):
    """Return an edit of the line that the message names."""

    def edit(text, message):
        lines, row = text.split("\n"), int(re.search(r"(?:Row|row|Line) (\d+)", message)[1])
        lines[row - 1] = lines[row - 1].replace(old, new)
        return "\n".join(lines)

    return edit


EDITS = {
    "long row": ("\n" + TEXT.replace("1183,", "1183,,"), {}, at_row(",,", ",")),
    "open quote": ("\n" + TEXT.replace("1183,", '1183,"'), {}, at_row('"', "")),
    "half quoted": (TEXT.replace("1183", '"11"83'), {}, at_row('"', "")),
    "unit": (TEXT.replace("1183", "1183 g"), {}, at_row(" g", "")),
    "no group": (
        WITH_SITES.to_csv(index=False, lineterminator="\n").replace("dog,0", "dog,", 1),
        {"groups": "site", "folds": 3},
        at_row("dog,", "dog,0"),
    ),
    "spaces in a name too": (
        TEXT.replace(",", " "),
        {},
        lambda text, message: TEXT if "commas" in message and "sep=" not in message else text,
    ),
    "one name twice": (
        TEXT.replace("island", "mass"),
        {},
        lambda text, message: text.replace(re.search("'(.*)'", message)[1], "weight", 1),
    ),
}


@pytest.mark.parametrize("case", EDITS)
def test_advice_to_edit_the_file_names_the_place(tmp_path, case):
    (text, options, edit), path = EDITS[case], tmp_path / "mine.csv"
    with pytest.raises(ValueError) as caught:
        load_table(written(path, text), "kind", **options)
    assert_clean(load_table(written(path, edit(text, str(caught.value))), "kind", **options))


@pytest.mark.parametrize("name", ["mine.csv", "mine.xls"])
def test_advice_on_a_workbook_under_another_name(tmp_path, name):
    CLEAN.to_excel(proper := tmp_path / "mine.xlsx", index=False)
    with pytest.raises(ValueError, match=r"Save .* as \.xlsx") as caught:
        load_table(written(tmp_path / name, proper.read_bytes()), "kind")
    assert "encoding" not in str(caught.value)
    assert_clean(load_table(proper, "kind"))
