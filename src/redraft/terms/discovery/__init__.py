"""Finding the terms of translated text, and where their renderings differ."""
