//! Moves as the user's own diagram names them, where its labels are not forcewin's.

use forcewin::internal::Facts;
use forcewin::notation::Naming;
use forcewin::{Cell, Move};
use itertools::Itertools;

/// An answer's text in which each cell's name is followed by the diagram's, with a key to that.
pub fn annotated(text: String, naming: Option<Naming>) -> String {
    let Some(naming) = naming else { return text };
    let game = naming.game();
    // A column's number looks like any other number in the text. So only a key to all is added.
    if Facts::of(game).stones_fall {
        return format!("{text}# {}.\n", difference(naming));
    }
    let pieces = text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(|piece| {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        let cell = game.move_at(word).and_then(Move::cell);
        match cell.filter(|&cell| game.coordinates(cell) == word) {
            Some(cell) => format!("{word} [{}]{}", naming.name(cell), &piece[word.len()..]),
            None => piece.into(),
        }
    });
    String::from_iter(pieces) + "# In brackets, each move is named as in your diagram.\n"
}

/// What sets the diagram's names apart from the answer's, as a sentence without its full stop.
pub fn difference(naming: Naming) -> String {
    let (game, corner) = (naming.game(), Cell::new(0, 0));
    if !Facts::of(game).stones_fall {
        let (theirs, ours) = (naming.name(corner), game.coordinates(corner));
        return format!("Your diagram has other coordinates: its {theirs} is {ours} here");
    }
    let pair = |column| {
        let cell = Cell::new(0, column);
        format!("{} is your {}", game.move_name(cell), naming.name(cell))
    };
    format!("Columns count from 1 here: {}", (0..game.columns()).map(pair).join(", "))
}
