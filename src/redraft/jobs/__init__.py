"""A file's job, for every front end: in batches, in this process or on a cluster, and resumed."""
