"""A lecturer's plan: a TOML file that chooses parts, gives each its data and options, and edits its beats."""
