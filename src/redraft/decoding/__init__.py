"""The protocols between editing and models, and search over them."""
