"""Bibliographic files. `reading.read_references` is the way in, and `duplicates.find_duplicates` matches them."""
