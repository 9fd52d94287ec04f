"""Where the interface runs. Only these modules know a server."""
