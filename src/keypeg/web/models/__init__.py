"""The JSON that several groups of routes share."""
