"""One module for each source of candidates, and one for selection."""
