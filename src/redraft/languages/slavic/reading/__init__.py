"""What a draft says: the case of each noun, and the noun that each word agrees with.

Spelling rules most readings out. Among the rest, the parser's chances are weighed with rules of syntax.
"""
