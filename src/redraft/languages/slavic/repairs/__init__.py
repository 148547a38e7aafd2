"""Putting a term in, and mending the words around it."""
