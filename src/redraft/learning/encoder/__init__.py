"""Building the multilingual encoder from a pretrained one and treebanks. Needs the `train` extra."""
