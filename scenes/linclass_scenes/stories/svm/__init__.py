"""The widest margin: a band that widens until the support vectors hold it."""
