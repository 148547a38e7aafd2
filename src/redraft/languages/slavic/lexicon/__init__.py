"""Words out of context: their forms, aspects and objects, and the glossary's terms."""
