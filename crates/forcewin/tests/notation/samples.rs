//! The files in `tests/data`, each against its row in the table of its folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use forcewin::notation::{Entry, ReadError, Reader};

/// The rows of a folder's table. In each, the first field is a file, and the second its options.
fn rows<const N: usize>(folder: &str) -> Vec<(PathBuf, [String; N])> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(folder);
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let row = |line: &str| {
        let mut fields = line.split('\t').map(String::from);
        (folder.join(fields.next().unwrap()), Vec::from_iter(fields).try_into().unwrap())
    };
    table.lines().skip(1).map(row).collect()
}

fn read(file: &Path, options: &str) -> Result<Vec<Entry>, ReadError> {
    let value = |option| options.strip_prefix(option).map(str::trim);
    Reader::new(File::open(file).unwrap())
        .file_name(file)
        .game(value("--game").map(crate::game))
        .rule(value("--rule").map(|rule| rule.parse().unwrap()))
        .collect()
}

/// Each position as `game:board:turn`, with blanks between them.
fn positions(entries: &[Entry]) -> String {
    let positions = entries.iter().map(|entry| &entry.position);
    Vec::from_iter(positions.map(|it| format!("{}:{it}:{}", it.game(), it.turn()))).join(" ")
}

#[test]
fn what_was_pasted_reads_as_expected_or_says_why_not() {
    for (file, [options, game, board, turn, must]) in rows("pasted") {
        match read(&file, &options) {
            Ok(entries) => assert_eq!(positions(&entries), format!("{game}:{board}:{turn}")),
            Err(error) => assert_eq!(must, "read-or-say", "{file:?}: {error}"),
        }
    }
}

#[test]
fn what_was_reported_reads_as_expected_or_asks() {
    for (file, [options, must, expected]) in rows("reported") {
        match (must.as_str(), read(&file, &options)) {
            ("read", Ok(entries)) => assert_eq!(positions(&entries), expected, "{file:?}"),
            ("ask", Err(error)) => {
                let said = format!("{error} {}", crate::help(&error));
                assert!(said.contains(&expected), "{file:?}: {said}");
            }
            (_, found) => panic!("{file:?} must {must}: {found:?}"),
        }
    }
}
