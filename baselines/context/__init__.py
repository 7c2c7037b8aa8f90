"""NegEx and ConText rules: what the words around a mention say about it."""
