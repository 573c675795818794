"""Editions in other languages: the English sources, with their words swapped from catalogs."""
