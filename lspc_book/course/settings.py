"""Put our parts into nbgrader. A course's nbgrader_config.py calls ``configure``."""

from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from .feedback import FeedbackPage, markdown_to_html
from .mending import MendingExporter
from .running import ExecuteFairly


def configure(config: Config) -> None:
    steps = config.Autograde.get("autograde_preprocessors")
    steps = steps if isinstance(steps, list) else Autograde.autograde_preprocessors.default()
    config.Autograde.autograde_preprocessors = [ExecuteFairly if s is Execute else s for s in steps]
    config.Autograde.exporter_class = MendingExporter
    config.GenerateFeedback.exporter_class = FeedbackPage
    config.HTMLExporter.filters = {"markdown2html": markdown_to_html}  # Formgrader's too.
