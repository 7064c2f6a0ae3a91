"""The text of PDFs, and the passages in it. Nothing here needs Django."""
