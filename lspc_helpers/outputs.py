"""``python -m lspc_helpers.outputs [NOTEBOOK ...]`` reruns notebooks and stores their outputs."""

from lspc_book.run.refresh import main

if __name__ == "__main__":
    main()
