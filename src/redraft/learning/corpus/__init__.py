"""Making training examples from parallel text and dictionaries."""
