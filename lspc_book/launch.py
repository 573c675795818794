"""Start a build from another command."""

import os
import subprocess
import sys
from pathlib import Path


def build(folder: Path, *options: str, **variables: str) -> None:
    """Build the book in a new process of this Python, and exit if that fails."""
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    if subprocess.run([*command, folder, *options], env=os.environ | variables).returncode:
        sys.exit("The book did not build. The cause is above.")
