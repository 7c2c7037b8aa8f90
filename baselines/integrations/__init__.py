"""The tagger inside spaCy, pandas and Spark, one module for each."""
