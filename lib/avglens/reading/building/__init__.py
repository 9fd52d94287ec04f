"""Tables and a plan -> a dataset. Nothing here guesses or asks."""
