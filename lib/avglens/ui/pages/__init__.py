"""One package a page: its state, its actions and its template's variables."""
