"""A lecturer's plan once its data is read and its runs are recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.stories.chapters import Chapter, told, with_cards
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.edits import Edit


@dataclass(frozen=True, eq=False)
class Lesson:
    chapters: tuple[Chapter, ...]
    has_cards: bool
    """Whether it has contents, a title card for each chapter, and a summary."""
    edits: Mapping[str, Edit]
    """By the beat's full name, such as "perceptron/update-2"."""

    def story(self, options: StoryOptions, title: str, author: str) -> list[Beat]:
        """Before the edits."""
        if self.has_cards:
            return with_cards(self.chapters, options, tell, title, author)
        beats = []
        for number, chapter in enumerate(self.chapters):
            own = told(self.chapters, number, options, tell)
            if len(self.chapters) > 1:
                own[0] = replace(own[0], chapter=chapter.heading(options.script))
            beats += [replace(beat, name=f"{chapter.name}/{beat.name}") for beat in own]
        return beats
