"""What is worked out about the data or about a run, for tables and films to show."""
