"""The networks, in PyTorch. The runtime reads only their shapes, except for a GRU."""
