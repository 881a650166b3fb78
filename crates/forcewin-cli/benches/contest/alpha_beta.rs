//! The usual solution: alpha-beta on a character array, in row-major order, with the rule that
//! four stones or fewer never win.

use crate::cases::Board;

const WIN: i32 = 1;
const DRAW: i32 = 0;

pub fn first_win(board: &mut Board) -> Option<(usize, usize)> {
    let stones = board.as_flattened().iter().filter(|&&stone| stone != b'.').count();
    if stones <= 4 {
        return None;
    }
    let mut alpha = -WIN;
    for row in 0..4 {
        for column in 0..4 {
            if board[row][column] == b'.' {
                alpha = alpha.max(try_move(board, (row, column), b'x', stones, alpha, WIN));
                if alpha == WIN {
                    return Some((row, column));
                }
            }
        }
    }
    None
}

/// The value of a move for the side that makes it, or a bound if it lies outside the window.
fn try_move(
    board: &mut Board,
    (row, column): (usize, usize),
    side: u8,
    stones: usize,
    alpha: i32,
    beta: i32,
) -> i32 {
    board[row][column] = side;
    let value = if completes_line(board, row, column) {
        WIN
    } else if stones + 1 == 16 {
        DRAW
    } else {
        -search(board, if side == b'x' { b'o' } else { b'x' }, stones + 1, -beta, -alpha)
    };
    board[row][column] = b'.';
    value
}

fn search(board: &mut Board, side: u8, stones: usize, mut alpha: i32, beta: i32) -> i32 {
    for row in 0..4 {
        for column in 0..4 {
            if board[row][column] == b'.' {
                alpha = alpha.max(try_move(board, (row, column), side, stones, alpha, beta));
                if alpha >= beta {
                    return alpha;
                }
            }
        }
    }
    alpha
}

fn completes_line(board: &Board, row: usize, column: usize) -> bool {
    let side = board[row][column];
    (0..4).all(|at| board[row][at] == side)
        || (0..4).all(|at| board[at][column] == side)
        || (row == column && (0..4).all(|at| board[at][at] == side))
        || (row + column == 3 && (0..4).all(|at| board[at][3 - at] == side))
}
