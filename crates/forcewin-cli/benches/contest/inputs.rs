//! The input files, the same on every run.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use forcewin_minimax::Rules;

const RULES: Rules = Rules { columns: 4, rows: 4, k: 4, gravity: false, exact: false };

/// Random legal unfinished boards of 2 to 7 stones a side.
pub fn write_random(path: &Path, count: usize) -> io::Result<()> {
    let mut rng = fastrand::Rng::with_seed(1568);
    let boards = std::iter::repeat_with(|| {
        let each = rng.usize(2..=7);
        let mut board = [b'.'; 16];
        board[..each].fill(b'x');
        board[each..2 * each].fill(b'o');
        rng.shuffle(&mut board);
        board
    });
    write(path, boards.filter(|board| is_unfinished(board)).take(count))
}

/// Every reachable unfinished position with x to move, in the order of a depth-first walk.
pub fn write_all(path: &Path) -> io::Result<()> {
    let mut boards = Vec::new();
    RULES.for_each_reachable(|board, turn| {
        if turn == b'x' && is_unfinished(board) {
            boards.push(board.try_into().expect("a board has 16 cells"));
        }
    });
    assert_eq!(boards.len(), 4_656_643);
    write(path, boards)
}

/// The two boards of the problem's statement.
pub fn write_sample(path: &Path) -> io::Result<()> {
    write(path, [*b".....xo..ox.....", *b"o....ox..xxxxooo"])
}

fn is_unfinished(board: &[u8]) -> bool {
    board.contains(&b'.') && !RULES.has_won(board, b'x') && !RULES.has_won(board, b'o')
}

fn write(path: &Path, boards: impl IntoIterator<Item = [u8; 16]>) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for board in boards {
        file.write_all(b"?\n")?;
        for row in board.chunks(4) {
            file.write_all(row)?;
            file.write_all(b"\n")?;
        }
    }
    file.write_all(b"$\n")?;
    file.flush()
}
