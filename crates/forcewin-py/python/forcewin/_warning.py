"""Warnings that point at the user's own line."""

import os
import sys
import warnings
from types import FrameType


def warn(message: str) -> None:
    # Python shows a warning once for each place, so one inside the package would hide later ones.
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
