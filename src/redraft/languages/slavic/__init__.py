"""What Russian and Polish share.

`lexicon` knows words by themselves, `reading` works out what a draft says, and `repairs` rewrites it.
"""
