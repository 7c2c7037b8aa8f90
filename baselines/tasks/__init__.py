"""The shared tasks. Each is a package with a `task_for(name)` function and a file in configs/."""
