"""Every topic by name, with its data and options. This file stays light, since --help reads it."""

from dataclasses import dataclass

from linclass_core.options import USUAL_STEPS, BaseOptions, Positive, StepLimit


@dataclass(frozen=True)
class RegionOptions(BaseOptions):
    margin: Positive = 0.0
    """0 leaves the choice to the story."""


@dataclass(frozen=True)
class CompareOptions(BaseOptions):
    max_steps: StepLimit = USUAL_STEPS


@dataclass(frozen=True)
class Topic:
    data: str
    """The built-in set that suits it."""
    options: type[BaseOptions] = BaseOptions
    """What its story takes. A topic that is a method takes that method's options instead, and gets its trace."""
    has_quiz: bool = False
    takes_map: bool = False
    takes_no_bias: bool = False
    """These two are for a topic that is no method."""


TOPICS = {
    "discriminant": Topic("six"),
    "vectors": Topic("six"),
    "region": Topic("line", RegionOptions, takes_no_bias=True),
    "perceptron": Topic("textbook", has_quiz=True),
    "pseudo-inverse": Topic("outliers"),
    "ho-kashyap": Topic("outliers", has_quiz=True),
    "lms": Topic("textbook", has_quiz=True),
    "fisher": Topic("parallel"),
    "compare": Topic("outliers", CompareOptions, takes_map=True),
    "svm": Topic("gap"),
    "classes": Topic("three", takes_map=True),
    "lift": Topic("ring", takes_map=True, takes_no_bias=True),
    "potential": Topic("islands"),
}


EMBLEMS = {
    "discriminant": "plane",
    "vectors": "through-origin",
    "perceptron": "weight-space",
    "pseudo-inverse": "settle",
    "ho-kashyap": "bars",
    "fisher": "peak",
    "svm": "support",
    "classes": "highest",
    "lift": "fall",
    "potential": "update-2",
}
"""The beat whose picture stands for a part on its title card. Any other part shows its last."""


@dataclass(frozen=True)
class Part:
    topic: str
    data: str


PARTS = {
    "discriminant": Part("discriminant", "six"),
    "fisher": Part("fisher", "parallel"),
    "vectors": Part("vectors", "six"),
    "region": Part("region", "line"),
    "perceptron": Part("perceptron", "textbook"),
    "pseudo-inverse": Part("pseudo-inverse", "outliers"),
    "ho-kashyap": Part("ho-kashyap", "outliers"),
    "overlap": Part("ho-kashyap", "overlap"),
    "compare": Part("compare", "outliers"),
    "svm": Part("svm", "gap"),
    "classes": Part("classes", "three"),
    "lift": Part("lift", "ring"),
}
"""The lecture's parts, in order."""
