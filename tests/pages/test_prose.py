"""Every measured number in a notebook's prose is one that the notebook computes.

A number counts as computed if a cell prints it, or if it is in the text of an experiment
under the same heading. Once quoted there, it may be quoted elsewhere in the notebook. A
number that is typed in the code is a setting, and needs no printing.
"""

import copy
import re

import pytest
from project import NOTEBOOKS

NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?:e[-+]?\d+)?(?!\.?\d)")
NOT_MEASURED = re.compile(
    r"\]\([^)]*\)|[Cc]hapters? \d+|Allow \d+ minutes|30-second|\b(?:19|20)\d\d\b(?!\s+right)"
)
# Numbers that the prose supposes, or works out in front of the reader.
BY_HAND = {
    "05": {"28", "56", "33"},  # Counts of parameters.
    "07": {"16", "0.9"},  # Digits in a float, and a question's scores.
    "08": {"14", "16"},  # The thermometers.
    "09": {"0.8"},  # The definition of calibration.
    "11": {"99"},  # A question's accuracy.
}


def numbers(text):
    return set(NUMBER.findall(text))


def claimed(markdown):
    """Return all decimals, and the whole numbers above 12 that are outside mathematics."""
    text = NOT_MEASURED.sub(" ", markdown)
    outside = numbers(re.sub(r"\$\$.*?\$\$|\$.*?\$", " ", text, flags=re.DOTALL))
    whole = {n for n in outside if n.isdigit() and int(n) > 12 and n != "100"}
    return whole | {n for n in numbers(text) if not n.isdigit()}


def unsupported(chapter):
    known = set(BY_HAND.get(chapter.path.name[:2], ()))
    sections = []  # What the prose claims, and what the experiments show.
    for cell in chapter.notebook.cells:
        if cell.cell_type == "markdown":
            if cell.source.startswith("#"):
                sections.append((set(), set()))
            sections[-1][0].update(claimed(cell.source))
            continue
        known |= numbers(re.sub(r"(?s)alt=.*?\ndef ", "", cell.source))
        for output in cell.outputs:
            if "image/png" not in (data := output.get("data", {})):
                known |= numbers(output.get("text", "") + data.get("text/plain", ""))
            for exported in chapter.experiments:
                if exported.output is output:
                    settings = [t for c in exported.experiment.controls.values() for t in c.texts]
                    sections[-1][1].update(numbers(" ".join(exported.texts() + settings)))
    known.update(*(said & shown for said, shown in sections))
    return set().union(*(said for said, _ in sections)) - known


@pytest.mark.parametrize("name", [path.stem for path in NOTEBOOKS])
def test_numbers_in_the_prose_are_computed(chapters, name):
    assert unsupported(chapters[name]) == set()


@pytest.mark.parametrize(("right", "wrong"), [("0.6825", "0.6826"), ("wins 46", "wins 47")])
def test_a_changed_number_is_caught(chapters, right, wrong):
    chapter = copy.deepcopy(chapters["08_multitask_alignment"])
    for cell in chapter.notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace(right, wrong)
    assert unsupported(chapter) == numbers(wrong)
