"""What redraft knows of each language: one folder each, loaded on demand."""
