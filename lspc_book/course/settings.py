"""Put our parts into nbgrader. Teachers' nbgrader_config.py files call ``configure``, by name."""

from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from .clean_copy import CleanCopyExporter
from .feedback import FeedbackPage
from .markdown import for_formgrader
from .running import ExecuteFairly


def configure(config: Config) -> None:
    steps = config.Autograde.get("autograde_preprocessors")
    steps = steps if isinstance(steps, list) else Autograde.autograde_preprocessors.default()
    config.Autograde.autograde_preprocessors = [ExecuteFairly if s is Execute else s for s in steps]
    config.Autograde.exporter_class = CleanCopyExporter
    config.GenerateFeedback.exporter_class = FeedbackPage
    config.GenerateFeedback.preprocessors = []
    config.HTMLExporter.filters = {"markdown2html": for_formgrader}
