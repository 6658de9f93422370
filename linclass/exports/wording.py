"""The words that slides and page share, and the templates that both are filled from."""

from string import ascii_uppercase

from jinja2 import Environment, PackageLoader, StrictUndefined

from linclass.rendering.job import RenderJob
from linclass_scenes.timeline.beat import Question
from linclass_scenes.words.script import Script

TEMPLATES = Environment(
    loader=PackageLoader("linclass.exports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def title(job: RenderJob) -> str:
    usual = "lecture.title" if job.topic == "lecture" else f"topic.{job.topic}"
    return job.look.byline.title or job.look.script(usual).plain


def lettered(question: Question) -> list[tuple[str, str]]:
    """Each choice with the letter that it has in the picture."""
    return [(letter, choice.plain) for letter, choice in zip(ascii_uppercase, question.choices, strict=False)]


def solution(question: Question, script: Script) -> str:
    letter, choice = lettered(question)[question.answer]
    return script("slides.answer", letter=letter, choice=choice, why=question.why).plain
