"""Long jobs in batches: in this process or on a cluster, and resumed after an interruption."""
