"""The networks, in PyTorch. Only training and conversion import them."""
