"""Beats in time: which steps are slow, how long each beat lasts, and what shows at each moment."""
