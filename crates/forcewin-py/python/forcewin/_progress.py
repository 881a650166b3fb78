"""Showing how far a search has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = bool | Callable[[int], object]


@contextmanager
def reporter(
    progress: Progress, unit: str, total: int | None = None
) -> Iterator[Callable[[int], object]]:
    """A function to call with the count so far."""
    if callable(progress):
        yield progress
    elif progress:
        # Importing it takes longer than most searches.
        from tqdm.auto import tqdm

        with tqdm(total=total, unit=f" {unit}", unit_scale=total is None) as bar:
            yield lambda count: bar.update(count - bar.n)
    else:
        yield lambda _: None
