"""DeepL's API in front of a translation engine, whose drafts are post-edited."""
