"""The proofs, books, journals and SGF that earlier releases wrote still open."""

import gzip
import re
import struct
import zlib

import forcewin
import pytest

from .command import STORED, objects, run

BOOK = "book --game 5,4,4,gravity --plies 4 --threads 1"
SGF_BOARD = "o.....o/......./...x.../...x.../.xx..../......./o.....o"

PROOFS = sorted(path.name for path in STORED.glob("*.proof*"))

STEPS = [
    r"\bover$",
    r"^\s*\w+ \w+ see \d+$",
    r"\b(guard|then) see \d+$",
    r"\bblocked$",
    r"\bfollow$",
    r"\bfollow \w+",
    r"^\s*\* \w+",
    r"^\s*\w+\* \w+",
    r"\belse \w+$",
    r"\belse \w+ \w+",
    r"\bguard \{$",
    r"\bpotential$",
    r"\bpairs( [a-z\d]{4,6})+$(?<!then)",
    r"\bthen\b",
]


def proof_text(name):
    data = (STORED / name).read_bytes()
    return (gzip.decompress(data) if name.endswith(".gz") else data).decode()


def test_the_proofs_use_every_kind_of_step():
    text = "".join(map(proof_text, PROOFS))
    assert [step for step in STEPS if not re.search(step, text, re.MULTILINE)] == []


@pytest.mark.parametrize("name", PROOFS)
def test_a_proof_is_valid(name):
    claim = dict(line.split() for line in proof_text(name).splitlines()[1:5]) | {"valid": True}
    [printed] = objects("verify", STORED / name)
    assert claim.items() <= printed.items()
    verdict = forcewin.verify(STORED / name)
    assert {key: getattr(verdict, key) for key in claim} == claim


def test_the_book_gives_the_scores_of_a_search():
    def solve(*options):
        [answer] = objects("solve", "--shortest", "--all", *options, "332")
        return answer.get("book"), [move["score"] for move in answer["moves"]]

    _, scores = solve("--game", "5,4,4,gravity", "--no-book")
    assert solve("--book", STORED / "small.book") == (True, scores)
    solver = forcewin.Solver(book=STORED / "small.book")
    answer = solver.solve("332", game="5,4,4,gravity", shortest=True)
    assert (answer.book, answer.score) == (True, max(scores))


def make(directory, name):
    done = run(*BOOK.split(), name, cwd=directory)
    assert done.returncode == 0, done.stderr
    return (directory / name).read_bytes()


def test_the_journal_resumes_to_the_same_book(files):
    assert make(files, "half.book") == make(files, "fresh.book")
    assert not (files / "half.book.journal").exists()


def test_the_journals_scores_are_used(files):
    """A command that dropped the records as damaged would make the same book, only later."""
    journal = files / "half.book.journal"
    head, records = journal.read_bytes().split(b"\n", 1)
    # A record's checksum is of a text that ends in its score, and CRC-32 is linear.
    change = zlib.crc32(b"0") ^ zlib.crc32(b"1")
    forged, draws = head + b"\n", 0
    for index, score, checksum in struct.iter_unpack(">IiI", records):
        if score == 0:
            score, checksum, draws = 1, checksum ^ change, draws + 1
        forged += struct.pack(">IiI", index, score, checksum)
    journal.write_bytes(forged)
    books = zip(make(files, "half.book")[:-4], make(files, "fresh.book")[:-4], strict=True)
    assert sum(new != old for new, old in books) >= draws > 0


def test_the_sgf_holds_its_position_and_the_win():
    [start] = objects("solve", "--ply", "0", "--nodes", "1", STORED / "win.sgf")
    assert (start["game"], start["board"], start["turn"]) == ("7,7,5", SGF_BOARD, "x")
    [end] = objects("solve", STORED / "win.sgf")
    assert (end["turn"], end["outcome"], end["plies"]) == ("o", "loss", 0)
