"""The work of `baselines tag`, apart from `cli` so that it can start without Typer."""
