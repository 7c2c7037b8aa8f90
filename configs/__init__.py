"""One TOML file for each task, with its profiles."""
