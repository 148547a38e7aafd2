"""Tables in CSV files and workbooks, and which column holds what."""
