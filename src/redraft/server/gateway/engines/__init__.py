"""The engines behind the gateway: one module for each kind, and what they share."""
