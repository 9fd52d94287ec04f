"""Pasted text and files, read into a dataset."""
