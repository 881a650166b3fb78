//! The baselines' input and output. Like any contest entry, they trust the format.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

/// `b'.'`, `b'x'` and `b'o'`, row by row.
pub type Board = [[u8; 4]; 4];

const BUFFER_BYTES: usize = 1 << 16;

/// Prints `first_win`'s row and column for each board on standard input.
pub fn answer_all(
    mut first_win: impl FnMut(&mut Board) -> Option<(usize, usize)>,
) -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, io::stdin().lock());
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let mut case = [0; b"?\n....\n....\n....\n....\n".len()];
    while input.fill_buf()?.first() == Some(&b'?') {
        input.read_exact(&mut case)?;
        let mut board = [2, 7, 12, 17].map(|start| std::array::from_fn(|at| case[start + at]));
        match first_win(&mut board) {
            Some((row, column)) => {
                output.write_all(&[b'(', b'0' + row as u8, b',', b'0' + column as u8, b')', b'\n'])
            }
            None => output.write_all(b"#####\n"),
        }?;
    }
    output.flush()
}
