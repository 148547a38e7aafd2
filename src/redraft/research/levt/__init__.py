"""The Levenshtein Transformer (Gu et al. 2019)."""
