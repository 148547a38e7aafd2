"""Bounds on what a file may ask of memory and time. Each is far above real use."""

MEGABYTE = 2**20

FILE_SIZE = 1024 * MEGABYTE
UNPACKED_SIZE = 512 * MEGABYTE
XML_TAG_SIZE = 8 * MEGABYTE
XML_DEPTH = 200
XML_ELEMENTS_IN_ENTRY = 200_000
PAIRS_IN_ENTRY = 10_000
