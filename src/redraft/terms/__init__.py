"""Glossaries, and finding their terms in a source and a draft."""
