"""The program inside the sandbox. It runs each cell that it is sent, and sends back the outputs.

It imports nothing of the publisher, which the sandbox hides. Each message is a line of JSON.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

MOST_OUTPUT = 2_000_000  # Characters from one cell.


class Client(NotebookClient):
    room = MOST_OUTPUT

    def output(self, outs: Any, msg: dict[str, Any], display_id: Any, cell_index: int) -> Any:
        content = msg["content"]
        if msg["msg_type"] == "stream":
            content["text"] = content["text"][: max(self.room, 0)]
        if msg["msg_type"] == "error":
            content["evalue"] = content["evalue"][:10_000]
            content["traceback"] = [line[:10_000] for line in content["traceback"][-50:]]
        elif self.room <= 0 or len(str(content)) > 2 * MOST_OUTPUT:
            return None
        self.room -= len(str(content))
        return super().output(outs, msg, display_id, cell_index)


def note_the_reply(cell: NotebookNode, cell_index: int, execute_reply: dict[str, Any]) -> None:
    content = execute_reply["content"]
    if any(item["source"] == "ask_exit" for item in content.get("payload", [])):
        raise DeadKernelError("The cell called exit().")  # Or the next cell would be blamed.
    cell.metadata.failure = content.get("ename", "")


def copy_if_missing(source: str, target: str) -> None:
    if not os.path.lexists(target):
        shutil.copyfile(source, target)


def main(given: Path, work: Path) -> None:
    notebook = new_notebook(cells=[new_code_cell()])
    client = Client(
        notebook,
        kernel_name="python3",
        allow_errors=True,
        interrupt_on_timeout=True,
        error_on_timeout={"ename": "CellTimeoutError", "evalue": "", "traceback": []},
        raise_on_iopub_timeout=True,
        record_timing=False,
        shutdown_kernel="immediate",
        on_cell_executed=note_the_reply,
        extra_arguments=["--HistoryManager.hist_file=:memory:", "--log-level=ERROR"],
    )
    # With no folders to search, "python3" is this Python.
    client.create_kernel_manager().kernel_spec_manager.kernel_dirs = []
    work.mkdir()
    with client.setup_kernel(cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        for line in sys.stdin:
            shutil.copytree(given, work, copy_function=copy_if_missing, dirs_exist_ok=True)
            source, client.timeout = json.loads(line)
            cell, client.room = new_code_cell(source), MOST_OUTPUT
            client.execute_cell(cell, 0)
            # A cell that has spoiled the folder, or the memory, would cost the later cells too.
            failure, harm = cell.metadata.get("failure", ""), ""
            if not work.is_dir():
                harm = "folder"
            elif shutil.disk_usage(work).free < 10**6:
                harm = "disk"
            elif failure == "MemoryError":
                harm = "memory"
            print(
                json.dumps({"outputs": cell.outputs, "failure": failure, "harm": harm}), flush=True
            )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
