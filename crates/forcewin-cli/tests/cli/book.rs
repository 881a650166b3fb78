//! Making opening books, and answering with them.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

use crate::harness::{Dialogue, ENDLESS, Run, feed, run};

const VERSION_1: &str = "crates/forcewin/tests/data/version-1.book";
const GAME: &str = "6,4,4,gravity";
const RECORD_BYTES: usize = 12;

/// A book's path, in a directory of its own.
struct Place {
    directory: TempDir,
    book: String,
    journal: PathBuf,
}

impl Place {
    fn new() -> Self {
        let directory = TempDir::new().unwrap();
        let book = directory.path().join("b").to_str().unwrap().to_owned();
        Self { journal: directory.path().join("b.journal"), directory, book }
    }

    fn args<'a>(&'a self, game: &'a str, plies: &'a str, threads: &'a str) -> [&'a str; 8] {
        ["book", "--game", game, "--plies", plies, "--threads", threads, &self.book]
    }

    /// Makes the book, which must leave nothing else behind.
    fn make(&self, game: &str, plies: &str, threads: &str) -> Vec<u8> {
        let made = run(&self.args(game, plies, threads));
        assert_eq!((made.code, &*made.err), (0, ""));
        assert_eq!(fs::read_dir(&self.directory).unwrap().count(), 1);
        fs::read(&self.book).unwrap()
    }

    /// Starts a run, and waits until its journal has so many records.
    fn start(&self, game: &str, plies: &str, records: usize) -> Dialogue {
        let mut dialogue = Dialogue::start(&self.args(game, plies, "1"));
        let wanted = head(game, plies).len() + records * RECORD_BYTES;
        while fs::read(&self.journal).unwrap_or_default().len() < wanted {
            assert_eq!(dialogue.child.try_wait().unwrap(), None, "the run ended too soon");
            thread::sleep(Duration::from_millis(1));
        }
        dialogue
    }
}

fn head(game: &str, plies: &str) -> String {
    format!("forcewin-journal 1 --game {game} --plies {plies}\n")
}

#[track_caller]
fn assert_refused(run: Run, cause: &str) {
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{run:?}");
}

#[test]
fn a_killed_run_with_a_torn_journal_resumes_to_the_same_book() {
    let (place, start) = (Place::new(), head(GAME, "4").len());
    drop(place.start(GAME, "4", 3));
    let mut journal = fs::read(&place.journal).unwrap();
    // The first score is damaged, and the last record torn.
    journal[start + 7] ^= 1;
    let whole = journal.len();
    fs::write(&place.journal, [&journal[..], b"torn"].concat()).unwrap();

    drop(place.start(GAME, "4", (whole - start) / RECORD_BYTES + 2));
    let resumed = fs::read(&place.journal).unwrap();
    assert_eq!(resumed[..whole], journal);
    let indices =
        resumed[whole..].chunks(RECORD_BYTES).take(2).map(|record| usize::from(record[3]));
    assert_eq!(indices.collect::<Vec<_>>(), [0, (whole - start) / RECORD_BYTES]);

    assert_eq!(place.make(GAME, "4", "1"), Place::new().make(GAME, "4", "3"));
}

#[test]
fn a_journal_serves_one_run_of_one_book() {
    let place = Place::new();
    let first = place.start(ENDLESS, "1", 0);
    assert_refused(run(&place.args(ENDLESS, "1", "1")), "another run is making this book");
    drop(first);
    let owner = format!("it belongs to --game {ENDLESS} --plies 1");
    assert_refused(run(&place.args(ENDLESS, "2", "1")), &owner);
    assert_refused(run(&place.args(GAME, "1", "1")), &owner);

    fs::write(&place.journal, "my diary").unwrap();
    assert_refused(run(&place.args(GAME, "1", "1")), "it is not a journal");
    assert_eq!(fs::read(&place.journal).unwrap(), b"my diary");

    fs::write(&place.journal, "forcewin-jour").unwrap();
    place.make("3,3,3,gravity", "1", "1");
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_how_to_resume() {
    let place = Place::new();
    let mut dialogue = place.start(ENDLESS, "1", 0);
    crate::signals::press_ctrl_c(&dialogue);
    let said = std::io::read_to_string(dialogue.child.stderr.take().unwrap()).unwrap();
    assert!(said.contains("0 of 6 positions") && said.contains("the same command again"), "{said}");
    assert_eq!(dialogue.child.wait().unwrap().code(), Some(130));
    assert!(place.journal.exists() && !fs::exists(&place.book).unwrap());
}

#[test]
fn what_cannot_be_made_or_used_is_refused() {
    let place = Place::new();
    assert_refused(run(&place.args("tictactoe", "1", "1")), "only a game with gravity");
    assert_refused(run(&place.args("connect4", "99", "1")), "at most 50 plies");
    assert_refused(run(&["book", "--game", GAME, "--plies", "1", "docs"]), "name a plain file");
    assert_refused(run(&["solve", "--book", "README.md", "empty"]), "not a forcewin book");
    assert_refused(run(&["solve", "--book", &place.book, "empty"]), "cannot use the book");
    for command in ["solve", "judge"] {
        let other = run(&[command, "--game", "connect4", "--book", VERSION_1]);
        assert_refused(other, "it is for 4,4,4,gravity, not for 7,6,4,gravity");
    }
}

#[test]
fn answers_say_when_a_book_was_used() {
    let answers = run(&["solve", "--json", "--book", VERSION_1, "empty", "12341"]).json();
    assert_eq!((answers[0].get("book"), answers[1].get("book")), (Some(&true.into()), None));
    assert!(run(&["solve", "--book", VERSION_1, "empty"]).out.contains("the opening book"));
    let board = "?\n....\n....\n....\n....\n";
    let judged = feed(&["judge", "--game", "4,4,4,gravity", "--book", VERSION_1], board);
    assert_eq!(judged.out, "#####\n");
}

#[test]
fn each_column_has_its_result_under_it() {
    let text = run(&["solve", "--game", "5,4,3,gravity", "--shortest", "empty"]).out;
    let rows = "   1 2 3 4 5\n#  L W W W L\n# For x, a column marked W wins, L loses.\n";
    assert!(text.contains(rows), "{text}");
    assert!(text.contains("# Loses in 6 moves (score -5): column 1, column 5\n"), "{text}");
    assert!(text.contains("# Score: above 0 x wins, below 0 o wins;"), "{text}");
}

#[test]
fn the_empty_board_of_connect_four_needs_no_search() {
    let args = ["solve", "--game", "connect4", "--all", "--shortest", "empty"];
    let answer = &run(&[&args[..], &["--json"]].concat()).json()[0];
    let scores: Vec<_> = answer["moves"].as_array().unwrap().iter().map(|m| &m["score"]).collect();
    assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2]);
    assert_eq!((&answer["book"], &answer["nodes"]), (&true.into(), &0.into()));
    assert!(run(&args).out.contains("# Answered with the opening book."));
}
