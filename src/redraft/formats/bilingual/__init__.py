"""Files that hold sources beside their translations."""
