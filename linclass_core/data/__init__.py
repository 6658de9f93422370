"""Samples and their classes."""
