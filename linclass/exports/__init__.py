"""The files that are made of rendered clips: films, slides, the page and subtitles, with any narration."""
