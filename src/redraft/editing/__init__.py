"""The way of a segment: hide markup, match terms, rewrite, splice, verify."""
