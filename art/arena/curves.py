"""Interpolation between keys."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def sample(keys: Mapping[int, ArrayLike], frame: int) -> Any:
    """A monotone cubic through the keys, as nested lists in the keys' shape.

    It never overshoots, so feet stay out of the floor, and it is at rest at both ends.
    """
    frames = sorted(keys)
    values = np.array([keys[key] for key in frames], dtype=np.float64)
    slopes = [
        (values[index + 1] - values[index]) / (frames[index + 1] - frames[index])
        for index in range(len(frames) - 1)
    ]
    tangents = np.zeros_like(values)
    for index in range(1, len(slopes)):
        before, after = slopes[index - 1], slopes[index]
        np.divide(2 * before * after, before + after, out=tangents[index], where=before * after > 0)

    index = max(index for index, start in enumerate(frames[:-1]) if start <= frame)
    span = frames[index + 1] - frames[index]
    t = (frame - frames[index]) / span
    eased = values[index] + (values[index + 1] - values[index]) * t * t * (3 - 2 * t)
    carry = span * t * (1 - t) * (tangents[index] * (1 - t) - tangents[index + 1] * t)
    return (eased + carry).tolist()
