"""Inline markup: hidden from matching and models, and kept through every edit."""
