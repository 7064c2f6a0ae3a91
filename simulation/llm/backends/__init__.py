"""One module for each kind of endpoint. Each is imported on first use, because its library is slow to load."""
