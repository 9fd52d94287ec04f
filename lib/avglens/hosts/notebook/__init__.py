"""The live board in a notebook: an iframe whose requests travel as a widget's messages."""
