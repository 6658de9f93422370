"""The site for exploring data: its HTML, its colours, and the files that come and go."""

from dataclasses import replace
from pathlib import Path

from linclass.explore import saving
from linclass.explore.desk import Desk
from linclass.explore.saving import Order
from linclass.explore.server import MOST_FILE_BYTES
from linclass.explore.session import Session
from linclass.explore.setup import check_names
from linclass.explore.text import TEMPLATES, field_view
from linclass.explore.visit import Visit
from linclass_core import METHODS
from linclass_core.data.limits import MAX_CLASSES
from linclass_scenes.drawing.ink import SHAPES
from linclass_scenes.drawing.svg import FINENESS, path_data
from linclass_scenes.views.samples import shape_of
from linclass_scenes.views.theme import Theme
from linclass_scenes.words.script import LANGUAGES, phrases
from linclass_scenes.words.text import Tone

READING = ("label", "classes", "features", "header", "transpose")
"""The options that the page offers for a file that it cannot read without them."""


class Workbench:
    """What the server serves."""

    def __init__(self, session: Session, themes: dict[str, Theme], folder: Path) -> None:
        """`themes` are by their values of --theme, and the first is in use."""
        self.session, self.themes, self.theme = session, themes, next(iter(themes))
        self.listeners = session.listeners
        self.desk = Desk(folder, self.tell_all)

    def tell_all(self) -> None:
        for listener in list(self.listeners):
            listener()

    def page(self, **values: str) -> str:
        script = self.session.words
        other = LANGUAGES[(LANGUAGES.index(script.lang) + 1) % len(LANGUAGES)]
        return TEMPLATES.get_template("explore.html").render(
            say=lambda key, **values: script(key, **values).plain,
            methods={name: phrases(script.lang, "method").get(name, name) for name in METHODS},
            themes=list(self.themes.values()),
            theme=list(self.themes).index(self.theme),
            lang=script.lang,
            other_language=(other, phrases(other, "explore")["language"]),
            kinds=saving.KINDS,
            data_file=saving.DATA_FILE,
            most_bytes=MOST_FILE_BYTES,
            fineness=FINENESS,
            markers=[_marker(label) for label in range(1, MAX_CLASSES + 1)],
            reading=[field_view(self.session, name, None) for name in READING],
            **values,
        )

    def visit(self) -> Visit:
        return Visit(self)

    def order(self, kind: str) -> Order:
        script = self.session.words
        look = {"lang": script.lang, "book": script.book, "theme": self.theme}
        usual = {"lang": "en", "book": "bian", "theme": "dark"}
        setup = replace(self.session.setup, step=self.session.figure_step)
        return Order(setup, kind, {name: value for name, value in look.items() if value != usual[name]})

    async def take(self, content: bytes, texts: dict[str, str]) -> str:
        """Start from a dropped file. The result says what was read."""
        options = {name: self.session.fields[name].value(texts.get(name, "")) for name in READING}
        data, note = await self.desk.read(content, options)
        check_names(data)
        self.session.load(self.session.setup.with_data(data, texts.get("name", "")[:60] or "file"))
        self.tell_all()
        return note

    def download(self) -> tuple[str, Path] | None:
        return self.desk.made

    def close(self) -> None:
        self.session.close()
        self.desk.close()


def _marker(label: int) -> dict[str, str]:
    """A class's tone, and its shape as an image."""
    outline = path_data(10 * SHAPES[shape_of(label)])
    image = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-150 -150 300 300"><path d="{outline}"/></svg>'
    return {"tone": Tone.of_class(label).name.lower(), "image": image}
