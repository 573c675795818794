"""From a notebook to its outputs and frames, through a cache. Nothing here knows the pages."""
