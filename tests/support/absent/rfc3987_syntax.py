"""jsonschema imports this optional package if it can, for formats that no notebook uses.

That takes a third of a small build's time, so project.run puts this folder on a command's path.
"""

raise ImportError("The tests run without rfc3987_syntax.")
