"""The XML reading that XLIFF, TMX, termbases and workbooks share."""
