"""The classifiers, one short file each. Mathematics only: nothing here draws.

Start with a class's ``fit``, which is its chapter's formula. The modules whose names begin with
an underscore keep those formulas fast and safe from rounding, and can be skipped.

Readers' pickles name the classes by their modules, so no class can move to another file.
"""
