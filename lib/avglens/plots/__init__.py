"""Derivations drawn as plotly figures."""
