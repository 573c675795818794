"""The classifiers, one short file each. Mathematics only: nothing here draws."""
