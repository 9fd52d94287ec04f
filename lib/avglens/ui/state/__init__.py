"""What a visitor has: the board, its links and files, the tab's state and stored progress."""
