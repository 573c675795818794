"""Drive a real JupyterLab, on loopback and with settings of its own."""

import json
import os
import secrets
import signal
import subprocess
import time
from contextlib import contextmanager

from lspc_book.handouts.starters.start import LAB_OPTIONS

CONTEXT = "jupyterapp.shell.currentWidget?.sessionContext"


class Lab:
    def __init__(self, address, token, page):
        self.address, self.token, self.page = address, token, page
        page.route(lambda url: not url.startswith((address, "blob:")), lambda route: route.abort())
        page.set_default_timeout(120_000)

    @classmethod
    @contextmanager
    def serve(cls, python, folder, browser, starter=None):
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"]
        token = secrets.token_hex()
        command = [
            *([starter] if starter else [python, "-m", "jupyterlab", *LAB_OPTIONS]),
            "--no-browser", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser",
            f"--IdentityProvider.token={token}",
        ]  # fmt: skip
        if not subprocess.check_output([python, "-m", "jupyterlab", "--version"]).startswith(b"3."):
            command.append("--LabApp.extension_manager=readonly")  # Or it asks for packages.
        environment = os.environ | dict.fromkeys(folders, str(folder / ".jupyter"))
        runtime = folder / (".start/jupyter_runtime_dir" if starter else ".jupyter")
        with subprocess.Popen(command, cwd=folder, env=environment) as server:
            try:
                while not list(runtime.glob("jpserver-*-open.html")):
                    assert server.poll() is None
                    time.sleep(0.1)
                info = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
                # So tall that every cell is rendered.
                with browser.new_page(viewport={"width": 1200, "height": 30_000}) as page:
                    yield cls(info["url"], token, page)
            finally:
                for file in runtime.glob("jpserver-*.json"):  # Under a starter, it is a grandchild.
                    os.kill(json.loads(file.read_text())["pid"], signal.SIGTERM)

    def open(self, name):
        self.page.goto(f"{self.address}lab/tree/{name}?token={self.token}")
        self.wait_until_idle()
        return self.page

    def wait_until_idle(self):
        self.page.wait_for_function(
            f"window.jupyterapp && {CONTEXT}?.session?.kernel?.status === 'idle'"
        )

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def shut_the_kernel_down(self):
        self.page.evaluate(f"{CONTEXT}.shutdown()")
