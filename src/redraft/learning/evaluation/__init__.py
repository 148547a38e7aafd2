"""Comparing a post-editor with doing nothing."""
