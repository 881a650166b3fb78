//! Explanations, defences, reviews and puzzles as the command prints them. The JSON comes first.

use forcewin_analysis::defend::Defences;
use forcewin_analysis::explain::Explanation;
use forcewin_analysis::puzzles::{Puzzle, Shortage};
use forcewin_analysis::review::Review;
use forcewin_view::diagram::Palette;
use forcewin_view::{defences, explanation, puzzle, review, words};

use crate::words::keyword;

const PALETTE: &Palette = &Palette::PLAIN;

/// The JSON, the text and the picture.
pub fn explanation(found: &Explanation) -> (String, String, String) {
    let mut text = explanation::text(found, PALETTE, keyword);
    if let Some(reason) = found.stopped {
        text += &format!("This is incomplete: {}\n", words::advice(reason, keyword));
    }
    (explanation::json(found), text, explanation::svg(found))
}

/// The JSON and the text.
pub fn defences(found: &Defences) -> (String, String) {
    (defences::json(found), defences::Text { found, palette: PALETTE, spell: keyword }.to_string())
}

/// The lines of JSON and the text, of the game that starts on `line`.
pub fn review(found: &Review, line: usize) -> (String, String) {
    let text = review::Text { review: found, palette: PALETTE, spell: keyword };
    (review::json(found, line, None), text.to_string())
}

/// The JSON, the question and the solution.
pub type ShownPuzzle = (String, String, String);

/// A puzzle that has so many before it.
pub fn puzzle(found: &Puzzle, earlier: usize) -> ShownPuzzle {
    (puzzle::json(found), puzzle::question(found, earlier, PALETTE), puzzle::solution(found))
}

/// Why there are no more puzzles than those `made`.
pub fn shortage(end: Shortage, made: usize) -> String {
    match (end, made) {
        (Shortage::NoMoreExist, 0) => "the game has no such puzzle".into(),
        (Shortage::NoMoreFound, 0) => "none was found, though some may exist".into(),
        (Shortage::Stopped(reason), _) => words::advice(reason, keyword),
        _ => end.to_string(),
    }
}
