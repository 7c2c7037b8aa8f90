"""Term and cue lists by language."""
