"""XLIFF and TMX, and the XML reading that termbases and workbooks share with them."""
