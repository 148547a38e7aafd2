"""Glossaries, finding their terms in a source and a draft, and the word forms of each language."""
