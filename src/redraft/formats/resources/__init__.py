"""Apps' resource files. Each format's module reads one file's messages, and `pairing` finds their sources by key."""
