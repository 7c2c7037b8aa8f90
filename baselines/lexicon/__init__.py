"""The gazetteer: its entries, where they come from, and its file format."""
