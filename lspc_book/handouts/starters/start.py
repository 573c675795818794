"""Open the notebooks of this folder in JupyterLab, and first install what they need, if need be.

Start-Windows.bat and Start-Mac-Linux.command run this, and so can you: python start.py
All that it writes lies in the folder .start, which you can delete to begin afresh.
"""

import io
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

KIT = Path(os.path.abspath(__file__)).parent
OWN = KIT / ".start"
ENVIRONMENT, DOWNLOADS = OWN / "env", OWN / "downloads"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = ENVIRONMENT / "installed.txt"  # Written last, so an install that was cut off has none.
REQUIREMENTS = KIT / "requirements.txt"
FIRST_CHAPTER = "01_decision_functions.ipynb"
LONGEST_FOLDER = 90  # Windows allows 260 characters in a path, and JupyterLab's take up to 170.
# Each of these would otherwise be a folder in the student's home.
HOMES = ["IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
HOMES += ["MPLCONFIGDIR"]
NO_JEDI = "c.Completer.use_jedi = False\n"  # Jedi keeps its cache in the home.
LAB_OPTIONS = [
    "--log-level=WARN",
    "--allow-root",  # A container, or WSL, may have no other user.
    "--LanguageServerManager.autodetect=False",  # It runs npm, which keeps a log in the home.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


def _(text: str) -> str:
    """Mark a message. The kit of another edition has it in that edition's language."""
    return text


def succeeds(*command: object, quiet: bool = False) -> bool:
    # In -I mode, no file of the student's can stand in for a module of Python's.
    words = [str(command[0]), "-I", "-B", *map(str, command[1:])]
    try:
        return subprocess.run(words, capture_output=quiet).returncode == 0
    except OSError:
        return False


def wanted() -> dict[str, str]:
    """Return each package that the kit needs, and its oldest version that will do."""
    return dict(re.findall(r"(?m)^([\w-]+)(?:>=([\d.]+))?", REQUIREMENTS.read_text("utf-8-sig")))


def has_the_packages() -> bool:
    def numbers(text: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", text)]

    try:
        return all(numbers(version(name)) >= numbers(least) for name, least in wanted().items())
    except PackageNotFoundError:
        return False


def is_installed() -> bool:
    """An environment stops working when the Python that made it is removed."""
    is_whole = RECEIPT.exists() and RECEIPT.read_bytes() == REQUIREMENTS.read_bytes()
    return is_whole and succeeds(PYTHON, "-c", "pass", quiet=True)


def install() -> None:
    if ENVIRONMENT.exists():
        print(_("The last install was cut off or no longer works, so wait while it is done again."))
    RECEIPT.unlink(missing_ok=True)
    DOWNLOADS.mkdir(exist_ok=True)
    print(_("1 of 3: Making a Python environment in this folder."))
    if not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        sys.exit(
            _(
                "This Python can't make an environment, so install Python from python.org "
                "(on Debian or Ubuntu, the package python3-venv), and start again."
            )
        )
    print(_("2 of 3: Installing the packages, only this once. It takes a few minutes."))
    # Python compiles a module when it is first imported, and most never are.
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--cache-dir", DOWNLOADS, "install"]
    pip += ["--no-compile", "--no-user", "--no-warn-script-location", "--only-binary", ":all:"]
    trial = ["--dry-run", "--no-deps", "--retries", "1", next(iter(wanted()))]
    if not succeeds(*pip, *trial, quiet=True):
        shutil.rmtree(ENVIRONMENT)
        sys.exit(_("The first start needs the internet, so connect to it, and start again."))
    if not succeeds(*pip, "-r", REQUIREMENTS):
        if os.name == "nt" and len(str(KIT)) > LONGEST_FOLDER:
            sys.exit(
                _("This folder lies too deep for Windows, so move it higher up, and start again.")
            )
        sys.exit(
            _(
                "The install stopped, for the reason above, so check that you have the internet "
                "and 1 GB of free space, and start again."
            )
        )
    for package in ("pandas", "scipy", "sklearn"):  # Their own test suites are a tenth of it all.
        for folder in list(ENVIRONMENT.glob(f"**/site-packages/{package}/**/tests")):
            shutil.rmtree(folder, ignore_errors=True)
    shutil.rmtree(DOWNLOADS, ignore_errors=True)
    RECEIPT.write_bytes(REQUIREMENTS.read_bytes())


def ready_python() -> Path:
    """Return a Python that has the packages."""
    # SQLite's lock works on every system, and ends with the program, however that ends.
    with closing(sqlite3.connect(OWN / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            sys.exit(_("Another window is still installing, so close this one, and wait for it."))
        if is_installed():
            return PYTHON
        if has_the_packages():
            os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # That Python lies outside this folder.
            return Path(sys.executable)
        install()
        print(_("3 of 3: Starting JupyterLab."))
        return PYTHON


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            _("This Python is older than 3.11, so install one from python.org, and start again.")
        )
    if not (REQUIREMENTS.exists() and (KIT / "lspc_helpers").exists()):
        sys.exit(_("Unzip the whole kit first (Extract All), and start from the new folder."))
    try:
        OWN.mkdir(exist_ok=True)
        (OWN / "lock").touch()
    except OSError:
        sys.exit(_("This folder can't be written to, so copy it to Documents, and start there."))
    os.environ.update({name: str(OWN / name.lower()) for name in HOMES}, TMPDIR=str(DOWNLOADS))
    python = ready_python()
    del os.environ["TMPDIR"]
    profile = Path(os.environ["IPYTHONDIR"], "profile_default")
    profile.mkdir(parents=True, exist_ok=True)
    (profile / "ipython_config.py").write_text(NO_JEDI, "utf-8")
    signal.signal(signal.SIGINT, lambda *_: None)  # From here on, Ctrl-C is JupyterLab's to answer.
    print(_("JupyterLab opens in your browser. Keep this window open while you work."))
    first = [FIRST_CHAPTER] if (KIT / FIRST_CHAPTER).is_file() else []
    command = [str(python), "-P", "-m", "jupyterlab", *first, *LAB_OPTIONS, *sys.argv[1:]]
    if subprocess.run(command, cwd=KIT).returncode:
        sys.exit(
            _("JupyterLab failed, for the reason above, so delete .start here, and start again.")
        )


if __name__ == "__main__":
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Not every console can show every letter.
            stream.reconfigure(errors="replace", line_buffering=True)
    try:
        main()
    except KeyboardInterrupt:
        print(_("Stopped. Start again whenever you like."))
