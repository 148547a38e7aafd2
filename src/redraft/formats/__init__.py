"""Reading and writing the files that hold segments and glossaries."""
