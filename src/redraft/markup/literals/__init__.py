"""Words that look like prose and must stay: flags, commands, keys, keywords and untranslated names."""
