"""The values and errors that every layer passes around."""
