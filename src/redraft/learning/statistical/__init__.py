"""Models that count words: n-grams and word alignment."""
