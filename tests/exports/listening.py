"""Reading a file's sound back."""

import av
import numpy as np


def loud_times(source):
    """The time of every sample that is not silence."""
    with av.open(source) as container:
        return np.concatenate(
            [
                frame.time + np.flatnonzero(np.abs(frame.to_ndarray()[0]) > 0.1) / frame.rate
                for frame in container.decode(audio=0)
            ]
        )
