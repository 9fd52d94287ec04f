"""The static site: the same Python, in a worker of the visitor's browser."""
