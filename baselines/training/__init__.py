"""Runs the matchers over annotated texts, and learns scores and boundaries from the result."""
