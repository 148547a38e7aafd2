"""Extracted glossaries, and reports on inconsistent terms."""
