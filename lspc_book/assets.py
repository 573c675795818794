"""Load one of the publisher's folders into a build."""

from collections.abc import Sequence
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config


def add_folder(
    app: Sphinx, package: str, modules: Sequence[str] = (), on_every_page: Sequence[str] = ()
) -> None:
    """Set up the modules, offer static/ and templates/, and link scripts and styles in order."""
    folder = Path(__file__).parent / package.rpartition(".")[2]

    def add_paths(app: Sphinx, config: Config) -> None:
        config.html_static_path = [*config.html_static_path, str(folder / "static")]
        config.templates_path = [*config.templates_path, str(folder / "templates")]

    app.connect("config-inited", add_paths)
    for module in modules:
        app.setup_extension(f"{package}.{module}")
    for name in on_every_page:
        if name.endswith(".css"):
            app.add_css_file(name, priority=900)  # After the theme's.
        else:
            app.add_js_file(name, defer="defer")
