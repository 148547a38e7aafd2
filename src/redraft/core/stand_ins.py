"""The characters that stand for markup."""

# What stands for markup in the plain text that matching and models see.
PLACEHOLDER = "\ufffc"
BLOCK_BREAK = "\u2029"
# What stands for a file's own inline tags, beside the placeholder. Unicode sets these aside for internal use.
OPENING_TAG = "\ufdd0"
CLOSING_TAG = "\ufdd1"
