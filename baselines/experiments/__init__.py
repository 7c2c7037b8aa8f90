"""Whole runs: scoring, cross-validation, the demo, reproduce and verify."""
