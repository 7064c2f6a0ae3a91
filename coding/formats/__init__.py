"""Files in and out, with no server."""
