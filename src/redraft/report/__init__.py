"""Reports for reviewers, for vendors and for programs."""
