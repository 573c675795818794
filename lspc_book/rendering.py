"""Fill in a Jinja template from any of the publisher's ``templates/`` folders."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from sphinx.locale import _

from .sources import PACKAGE

_jinja = Environment(
    loader=FileSystemLoader(sorted(PACKAGE.glob("*/templates"))),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_jinja.globals["_"] = lambda text: str(_(text))
_jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False}


def render(template: str, /, **context: Any) -> str:
    """Return the HTML. Values are escaped, and ``_("...")`` is in the language of the build."""
    return _jinja.get_template(template).render(context)
