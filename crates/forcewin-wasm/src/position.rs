//! The position of a call, its moves, and what the package's `Position` tells of it.

use forcewin::notation::{Entry, ReadError, Reader};
use forcewin::{Cell, Move, Position};
use forcewin_view::diagram::{Diagram, Palette};
use forcewin_view::json::{Board, NamedMove, moves, to_line};
use forcewin_view::page::Refusal;
use forcewin_view::{naming, words};
use serde::{Deserialize, Serialize};

use crate::host;
use crate::options::{Options, refuse};

#[derive(Serialize)]
struct Described {
    text: Board,
    winner: Option<String>,
    is_over: bool,
    legal_moves: Vec<NamedMove>,
    diagram: String,
}

#[derive(Serialize)]
struct Warned {
    warning: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum GivenMove {
    Place { row: usize, column: usize },
    Named { name: String },
    Name(String),
}

/// The most that a position or a record may have.
const MOST_BYTES: usize = 2 << 20;

/// The one position in `text`, with the moves that led to it. It sends any warnings.
pub fn read(text: &[u8], options: &mut Options) -> Result<Entry, Refusal> {
    if text.len() > MOST_BYTES {
        return Err(Refusal::too_large(MOST_BYTES));
    }
    let reader = Reader::new(text).file_name(options.parsed::<String>("file")?.unwrap_or_default());
    let reader = reader.game(options.parsed("game")?).rule(options.parsed("rule")?);
    let reader = reader.turn(options.parsed("turn")?).ply(options.whole("ply", 0)?);
    let entry = reader.only().map_err(worded)?;
    let placed = entry.warnings.iter().map(|it| format!("line {}: {it}", it.line()));
    for warning in placed.chain(entry.naming.map(naming::difference)) {
        host::send(to_line(&Warned { warning }));
    }
    Ok(entry)
}

fn worded(error: ReadError) -> Refusal {
    let help = words::remedies(&error, |name, value| match value {
        Some(text) if name != "ply" => format!("{{ {name}: \"{text}\" }}"),
        number => format!("{{ {name}: {} }}", number.unwrap_or("...")),
    });
    help.into_iter().fold(error.into(), Refusal::help)
}

/// The option `move`, which has to be legal.
pub fn given_move(position: &Position, options: &mut Options) -> Result<Option<Move>, Refusal> {
    let kind = "a name such as \"h8\" or \"4\", or { row, column }";
    let find = |given| match given {
        GivenMove::Place { row, column } => {
            let (cell, shown) =
                (Cell::new(row, column), format!("{{ row: {row}, column: {column} }}"));
            position.play(cell).map(|_| cell.into()).map_err(|error| (shown, error.to_string()))
        }
        GivenMove::Named { name } | GivenMove::Name(name) => {
            position.move_named(name.trim()).map_err(|error| (name, error.to_string()))
        }
    };
    let found = options.take("move", kind, |value| GivenMove::deserialize(value).ok())?.map(find);
    found.transpose().map_err(|(name, why)| refuse(format!("{name:.40} cannot be played: {why}")))
}

/// The position in `text`, or the one after the option `move`.
pub fn describe(text: &[u8], mut options: Options) -> Result<String, Refusal> {
    let start = read(text, &mut options)?.position;
    let position = &start.replay(given_move(&start, &mut options)?.as_slice()).map_err(refuse)?;
    options.finish()?;
    Ok(to_line(&Described {
        text: position.into(),
        winner: position.winner().map(|winner| winner.to_string()),
        is_over: position.is_over(),
        legal_moves: moves(position.game(), &Vec::from_iter(position.legal_moves())),
        diagram: Diagram { position, labels: &[], palette: &Palette::PLAIN }.to_string(),
    }))
}
