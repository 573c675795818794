"""The system's Chromium, which prints the PDF and runs the browser tests."""

import os
import shutil

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Windows and macOS keep browsers off the path. Edge is a Chromium, and comes with Windows.
INSTALLED = [
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]


def find_chromium() -> str | None:
    # The headless shell is the same engine without the browser's own windows, and is quicker.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names = [os.environ.get("CHROMIUM", ""), *names, *INSTALLED]
    return next(filter(None, map(shutil.which, names)), None)
