"""All that the release offered must go on working. `records` says what that was."""

from pathlib import Path

RECORDS = Path(__file__).parent / "records"
FILES = RECORDS / "files"
