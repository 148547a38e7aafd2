"""Scores of a translation against its reference, and whether two of them really differ."""
