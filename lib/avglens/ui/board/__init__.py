"""The views that pages share, with their templates and styles."""
