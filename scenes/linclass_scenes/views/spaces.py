"""Which picture of the samples suits a classifier."""

from typing import TypeAlias

from linclass_core import Dataset
from linclass_core.classifier import Classifier
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.views.class_projection import ClassProjection
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words.script import Script

Space: TypeAlias = FeatureSpace | ZoneSpace | ClassProjection


def space_for(classifier: Classifier, script: Script, others: Matrix | None = None) -> Space:
    """The `others` are points of the inputs' space that it must hold too."""
    dataset = classifier.dataset
    if dataset.inputs.dimension <= 2 and (classifier.scheme or not classifier.is_flat):
        return ZoneSpace(classifier, script, others)
    if not isinstance(dataset, Dataset):
        return ClassProjection(classifier, script, others)
    others = None if others is None else dataset.as_features(others)
    return FeatureSpace(dataset, script, others=others, kernel=classifier.kernel)


def flat_space(space: Space) -> FeatureSpace:
    """Two classes among the features in which their boundary is flat."""
    if isinstance(space, FeatureSpace):
        return space
    assert isinstance(space.classifier.dataset, Dataset)
    return FeatureSpace(space.classifier.dataset, space.script)
