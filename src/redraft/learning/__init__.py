"""Corpora, networks, training and evaluation."""
