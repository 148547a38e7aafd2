- id: redraft
  name: redraft
  description: Check translations against the project's glossaries.
  # It gets every staged file, since a glossary or a source-language file bears on translations that are not staged.
  entry: redraft check --changed
  language: python
  # Such a name would be read as an option.
  exclude: ^-
  # Each process would load the models, and one uses all cores.
  require_serial: true
