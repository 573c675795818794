"""The system's Chromium, which prints the PDF and runs the browser tests."""

import os
import shutil

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium() -> str | None:
    # The headless shell is the same engine without the browser's own windows, and is quicker.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names.insert(0, os.environ.get("CHROMIUM", ""))
    return next(filter(None, map(shutil.which, names)), None)
