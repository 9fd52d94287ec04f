"""The actions that any page's controls can call."""
