"""Fitting the weights by which redraft locates terms and grades its edits, on cases made from parallel text."""
