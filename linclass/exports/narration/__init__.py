"""Captions read aloud, offline. Only `voices` and `speaker` need the optional extra."""
