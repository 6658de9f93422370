"""From frames and recordings to files: video, GIF, stills and sound."""
