"""Bytes as cells. A format says what its syntax says, and nothing about what the cells mean."""
