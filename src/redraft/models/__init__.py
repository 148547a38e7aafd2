"""Model folders, and running their networks without PyTorch."""
