"""redraft over HTTP. Needs the `serve` extra."""
