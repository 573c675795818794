"""Run the notebooks and draw their frames, keeping both in a cache.

Each cache entry is written whole or not at all, so an interrupted build leaves only work
that the next one can use:

    KEY.json     the outputs of a notebook's code cells
    KEY/N.png    frame N of an experiment, beside its text in N.txt
"""

import base64
import contextlib
import json
import pickle
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from joblib import Parallel, cpu_count, delayed
from nbclient.exceptions import CellExecutionError
from sphinx.errors import ExtensionError
from sphinx.util import logging

from ..experiments.experiment import EXPORT_MIME, EXPORT_VARIABLE, Experiment
from .running import code_cells, code_keys, digest, run_notebook, surroundings_key, write_whole

logger = logging.getLogger(__name__)
FRAMES_PER_JOB = 20


@dataclass
class Exported:
    """An experiment, the output that it came from, and the folder of its frames."""

    experiment: Experiment
    output: nbformat.NotebookNode
    frames: Path

    def texts(self) -> list[str]:
        count = len(self.experiment.all_settings())
        return [(self.frames / f"{n}.txt").read_text(encoding="utf-8") for n in range(count)]


@dataclass
class Chapter:
    """A notebook with fresh outputs."""

    path: Path
    notebook: nbformat.NotebookNode
    key: str
    experiments: list[Exported]


def export(paths: dict[str, Path], cache: Path) -> dict[str, Chapter]:
    """Bring the cache up to date, on all cores, and return each page's chapter."""
    cache.mkdir(parents=True, exist_ok=True)
    surroundings = {path.parent: "" for path in paths.values()}
    surroundings = {folder: surroundings_key(folder) for folder in surroundings}
    ran = Parallel(n_jobs=-1, prefer="threads")(
        delayed(_run)(path, surroundings[path.parent], cache) for path in paths.values()
    )
    for outcome in ran:
        if isinstance(outcome, ExtensionError):
            raise outcome
    jobs = [job for chapter in ran for job in _missing_frames(chapter)]
    total, done = sum(len(job[-1]) for job in jobs), 0
    if jobs:
        logger.info(f"drawing {total} frames")
        workers = min(len(jobs), cpu_count())  # Each takes seconds to start.
        draw = Parallel(workers, return_as="generator_unordered", batch_size=1)
        for count in draw(delayed(_draw)(*job) for job in jobs):
            done += count
            if done * 20 // total > (done - count) * 20 // total:
                logger.info(f"drew {done} of {total} frames")
    wanted = {f"{c.key}.json" for c in ran} | {e.frames.name for c in ran for e in c.experiments}
    remove_others(cache, wanted)
    return dict(zip(paths, ran, strict=True))


def remove_others(folder: Path, wanted: set[str]) -> None:
    for path in folder.glob("*"):
        if path.name not in wanted:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _run(path: Path, surroundings: str, cache: Path) -> Chapter | ExtensionError:
    """Return an error, rather than raise it, so that the other kernels can shut down."""
    notebook = nbformat.read(path, as_version=4)
    cells, keys = code_cells(notebook), code_keys(notebook, digest(surroundings, path.name))
    key = digest(*keys)
    stored = cache / f"{key}.json"
    if cells and not stored.exists():
        logger.info(f"running {path.name}")
        try:
            run_notebook(notebook, path.parent, **{EXPORT_VARIABLE: "1"})
        except CellExecutionError as error:
            return ExtensionError(f"{path.name} failed.\n{error}")
        write_whole(stored, json.dumps([cell.outputs for cell in cells]).encode())
    experiments = []
    all_outputs = json.loads(stored.read_bytes()) if cells else []
    for cell, cell_key, outputs in zip(cells, keys, all_outputs, strict=True):
        cell.outputs = nbformat.from_dict(outputs)
        for number, output in enumerate(cell.outputs):
            if payload := output.get("data", {}).get(EXPORT_MIME):
                experiment = pickle.loads(base64.b64decode(payload))
                experiments.append(Exported(experiment, output, cache / f"{cell_key}-{number}"))
    names = [exported.experiment.name for exported in experiments]
    if repeated := {name for name in names if names.count(name) > 1}:
        return ExtensionError(f"{path.name} has two experiments named {min(repeated)}. Rename one.")
    return Chapter(path, notebook, key, experiments)


def _missing_frames(chapter: Chapter) -> Iterator[tuple[Path, Experiment, Path, list[Any]]]:
    for exported in chapter.experiments:
        exported.frames.mkdir(exist_ok=True)
        numbered = enumerate(exported.experiment.all_settings())
        missing = [job for job in numbered if not (exported.frames / f"{job[0]}.txt").exists()]
        for i in range(0, len(missing), FRAMES_PER_JOB):
            yield (
                chapter.path,
                exported.experiment,
                exported.frames,
                missing[i : i + FRAMES_PER_JOB],
            )


def _draw(path: Path, experiment: Experiment, frames: Path, jobs: list[Any]) -> int:
    # Let the function find the files and modules that it would find in its notebook.
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    with contextlib.chdir(path.parent):
        for number, settings in jobs:
            try:
                png, text = experiment.frame(**settings)
            except Exception as error:
                where = ", ".join(f"{name}={value!r}" for name, value in settings.items())
                raise ExtensionError(
                    f"{path.name}: {experiment.name} failed at {where}: {error!r}"
                ) from error
            write_whole(frames / f"{number}.png", png)
            write_whole(frames / f"{number}.txt", text.encode("utf-8"))  # Last: it marks "done".
    return len(jobs)
