"""Statistical post-editing (Simard et al. 2007): phrase-based translation from drafts to their post-edits."""
