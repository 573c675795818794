"""Share out batches of frames among the cores."""

from collections.abc import Iterable
from concurrent.futures import Future, as_completed
from multiprocessing import Pipe

from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count
from sphinx.util import logging

from .frames import Batch, draw, end_with
from .kernel import ONE_THREAD, NotebookError, too_long

logger = logging.getLogger(__name__)


class Workers:
    """Processes that start with the first batch, and draw while the notebooks still run."""

    def __init__(self, timeout: int | None) -> None:
        self.timeout = timeout
        theirs, self._lifeline = Pipe(duplex=False)
        self.pool = ProcessPoolExecutor(
            min(cpu_count(), 8), initializer=end_with, initargs=(theirs,), env=ONE_THREAD
        )
        self.jobs: dict[Future[None], Batch] = {}

    def add(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            if not batch.is_done():
                batch.folder.mkdir(exist_ok=True)
                batch.busy.unlink(missing_ok=True)
                try:
                    self.jobs[self.pool.submit(draw, batch, self.timeout)] = batch
                except BrokenProcessPool:
                    raise NotebookError(self._cause_of_death()) from None

    def finish(self) -> None:
        total, done = sum(len(batch.settings) for batch in self.jobs.values()), 0
        for job in as_completed(self.jobs):
            if error := job.exception():
                died = isinstance(error, BrokenProcessPool)
                raise NotebookError(self._cause_of_death() if died else str(error))
            before, done = done, done + len(self.jobs[job].settings)
            if done * 10 // total > before * 10 // total:
                logger.info(f"drew {done} of {total} frames")

    def close(self) -> None:
        self.pool.shutdown(kill_workers=True)

    def _cause_of_death(self) -> str:
        busy = [batch.busy for batch in list(self.jobs.values()) if batch.busy.exists()]
        reports = [path.read_text(encoding="utf-8").partition("\n") for path in busy]
        for name, _, traceback in reports:
            if traceback:  # Only the watchdog writes one.
                return f"{name} {too_long(self.timeout)}."
        names = "; or ".join(name for name, _, _ in reports) or "no frame"
        return f"A process died while drawing {names}."
