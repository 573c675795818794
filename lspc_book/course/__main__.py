"""``python -m lspc_book.course``, which is ``lspc-course``."""

from .cli import main

if __name__ == "__main__":
    main()
