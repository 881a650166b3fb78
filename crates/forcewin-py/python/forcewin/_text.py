"""Text for the native reader: a string, bytes or a file."""

import os
import pathlib
from collections.abc import Callable
from typing import TypeVar

Text = str | bytes | os.PathLike[str]
KINDS = (str, bytes, os.PathLike)

_Read = TypeVar("_Read")


def read(text: Text, parse: Callable[[tuple[bytes, str]], _Read]) -> _Read:
    """Calls `parse` with the bytes and their file's name, and adds that name to its errors."""
    if isinstance(text, bytes):
        return parse((text, ""))
    if isinstance(text, str):
        try:
            return parse((text.encode(errors="replace"), ""))
        except ValueError as error:
            hint = " (to read the file of this name, pass a pathlib.Path)" * os.path.isfile(text)
            raise ValueError(f"{error}{hint}") from None
    try:
        return parse((pathlib.Path(text).read_bytes(), os.fsdecode(text)))
    except ValueError as error:
        raise ValueError(f"{os.fspath(text)!r}: {error}") from None
