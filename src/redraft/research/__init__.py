"""The papers' other systems. The product finds them by a model's kind, and never imports them."""
