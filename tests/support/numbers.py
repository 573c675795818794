"""Numbers as people type them. A drill reads them alike in Jupyter and in the page."""

FORMS = {
    "0.25": 0.25, ".25": 0.25, "0,25": 0.25, "1/4": 0.25, "25%": 0.25, " 1 / 4 ": 0.25,
    "０．２５": 0.25, "0。25": 0.25, "０，２５": 0.25, "１／４": 0.25, "２５％": 0.25, "25 %": 0.25,
    "+1": 1, "−1": -1, "－1": -1, "- 1": -1, "3.": 3, "1/-4": -0.25, "-.5/2": -0.25, "0": 0,
    "": None, ".": None, "-": None, "%": None, "1/0": None, "1/0.0": None, "1/": None,
    "1/2/3": None, "1 2": None, "1.2.3": None, "--1": None, "1+1": None, "1e3": None,
    "1_0": None, "nan": None, "inf": None, "٣": None, "a quarter": None, "<b>1</b>": None,
}  # fmt: skip
