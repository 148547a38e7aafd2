"""Training a model and exporting it as a model folder. Needs the `train` extra."""
