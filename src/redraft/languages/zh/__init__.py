"""Chinese, in simplified and in traditional characters."""

from redraft.languages.zh.language import Chinese

LANGUAGE = Chinese
