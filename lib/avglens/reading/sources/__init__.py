"""Bytes or text -> tables."""
