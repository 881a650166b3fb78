import os
import pickle
import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import forcewin
import numpy as np
import pytest
from boards import ENDLESS, SAMPLE, array

MIDDLE = "5777131474464"

ENDLESS_CALLS = [
    lambda solver, **options: solver.solve("empty", ENDLESS, time=None, **options),
    lambda solver, **options: solver.label(np.zeros((4, 12, 12)), ENDLESS, time=None, **options),
    lambda solver, **options: solver.explain("empty", ENDLESS, time=None, **options),
    lambda solver, **options: solver.review([5, 6, 5], ENDLESS, time=None, **options),
    lambda solver, **options: solver.puzzles(ENDLESS, 30, time=None, **options),
    lambda solver, **options: solver.puzzles("connect4", 1, 10**12, **options),
]


def test_the_table_is_kept_between_calls_but_not_in_a_pickle():
    solver = forcewin.Solver(threads=1, memory="32M")
    first, second = (solver.solve(MIDDLE, shortest=True) for _ in range(2))
    assert second.nodes * 10 < first.nodes
    copy = pickle.loads(pickle.dumps(solver))
    assert repr(copy) == f"Solver(memory={32 << 20}, threads=1)"
    assert copy.solve(MIDDLE, shortest=True).nodes == first.nodes


def test_a_pickle_carries_its_book(root, tmp_path):
    book = tmp_path / "own.book"
    shutil.copy(root / "crates/forcewin-solver/books/connect4.book", book)
    pickled = pickle.dumps(forcewin.Solver(book=book))
    book.write_text("damaged")
    assert pickle.loads(pickled).solve("44").book
    with pytest.raises(ValueError, match=r"cannot use the book .*own\.book"):
        forcewin.Solver(book=book)
    assert not pickle.loads(pickle.dumps(forcewin.Solver(book=False))).solve("44", nodes=9).book


@pytest.fixture
def polite_threads():
    """No thread takes the GIL from another, so one runs only if the search has released it."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("polite_threads")
@pytest.mark.parametrize("call", ENDLESS_CALLS)
def test_a_search_lets_other_threads_run_and_stops_on_ctrl_c(call):
    solver, searching = forcewin.Solver(memory="16M"), threading.Event()

    def press_ctrl_c():
        searching.wait()
        signal.raise_signal(signal.SIGINT)

    # A shell starts background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        call(solver, progress=lambda _: searching.set())
    assert solver.solve(SAMPLE).outcome == "win"
    assert list(solver.label(array(SAMPLE)).outcome) == [1]


def test_ctrl_c_stops_a_sample():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        forcewin.sample("gomoku", 10**12)


@pytest.mark.parametrize("call", ENDLESS_CALLS)
def test_an_exception_in_the_progress_function_stops_the_search(call):
    with pytest.raises(ZeroDivisionError):
        call(forcewin.Solver(memory="16M"), progress=lambda _: 1 / 0)


def test_progress_is_shown_only_on_request(capsys):
    forcewin.label(array(SAMPLE))
    assert capsys.readouterr() == ("", "")
    forcewin.label(array(SAMPLE), progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_that_is_forked_during_a_search_can_use_the_solver():
    solver = forcewin.Solver(memory="16M")

    def fork(_):
        if (child := os.fork()) == 0:
            try:
                os._exit(len(solver.solve(SAMPLE).outcome))
            finally:
                os._exit(1)
        raise InterruptedError(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))

    with pytest.raises(InterruptedError, match=str(len("win"))):
        ENDLESS_CALLS[0](solver, progress=fork)
    with pytest.raises(RuntimeError, match="its own progress"):
        ENDLESS_CALLS[0](solver, progress=lambda _: solver.solve(SAMPLE))


def test_threads_may_share_a_solver():
    solver = forcewin.Solver(threads=1)
    with ThreadPoolExecutor(4) as pool:
        scores = pool.map(lambda _: solver.solve(MIDDLE, shortest=True).score, range(8))
    assert list(scores) == [-3] * 8


def test_a_proof_does_not_replace_the_book(root, tmp_path):
    contents = (root / "crates/forcewin-solver/books/connect4.book").read_bytes()
    book = tmp_path / "own.book"
    book.write_bytes(contents)
    with pytest.raises(ValueError, match="would replace the book"):
        forcewin.Solver(book=book).solve("121212", proof=book)
    assert book.read_bytes() == contents
