"""Glossary files: termbases in XML, and tables."""
