"""Stored folders of release 1 name this module in _config.yml. Sphinx shows them this error."""

raise ImportError(
    "This folder needs two changes. In _config.yml, replace lspc_helpers.site with lspc_book. "
    "Then replace book/11_your_own_data.ipynb with the one that 'lspc-book NEW_DIR' writes, "
    "and in your own notebooks use load_table for split_table."
)
