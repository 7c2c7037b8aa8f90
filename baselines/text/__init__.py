"""Text as arrays of folded words that keep their original offsets."""
