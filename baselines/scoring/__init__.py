"""Counting, ranking and resampling shared by the tasks."""
