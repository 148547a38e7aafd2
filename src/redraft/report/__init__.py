"""Reports for reviewers and for programs, and the list of rejected edits that comes back."""
