//! All that the page needs to draw a position, so that it needs to know no rules.

use forcewin::Position;
use forcewin::internal::Facts;
use forcewin_notation::tree::SgfWriter;
use serde::Serialize;

use super::history::History;
use super::refusal::Refusal;
use super::results::key;
use super::{openings, trace};
use crate::answer::Picture;
use crate::json::{Foul, NamedMove, Place, fouls, moves, places, to_line};
use crate::words;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct View {
    game: Rules,
    start: String,
    /// The side to move at the start.
    #[cfg_attr(test, ts(type = "Player"))]
    turn: String,
    moves: Vec<Played>,
    ply: usize,
    position: Board,
    /// The key of the position before each move and of the last one, and that after each legal move.
    keys: Vec<String>,
    next: Vec<String>,
    /// The name of the opening, once its three stones are on the board.
    opening: Option<String>,
    /// Why the position has no trace, if it has none.
    untraceable: Option<String>,
    /// Why the moves end before the last one that was given, if they do.
    cut: Option<Refusal>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Game"))]
struct Rules {
    /// As `--game` takes it: the three numbers, and then a word for each special rule.
    name: String,
    columns: usize,
    rows: usize,
    k: usize,
    /// Whether stones fall.
    gravity: bool,
    /// Whether a side may pass.
    passes: bool,
    /// What the root of a study starts with.
    heading: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Played {
    #[serde(flatten)]
    place: NamedMove,
    #[cfg_attr(test, ts(type = "Player"))]
    player: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Position"))]
pub(super) struct Board {
    board: String,
    #[cfg_attr(test, ts(type = "Player"))]
    turn: String,
    over: bool,
    #[cfg_attr(test, ts(type = "Player | null"))]
    winner: Option<String>,
    run: Vec<Place>,
    legal: Vec<NamedMove>,
    fouls: Vec<Foul>,
    /// How a finished game has ended.
    ending: Option<String>,
}

pub fn view(history: &[u8]) -> Result<String, Refusal> {
    Ok(to_line(&View::new(&History::from_json(history)?)))
}

/// The position in SVG, with its moves numbered.
pub fn picture(history: &[u8]) -> Result<String, Refusal> {
    let History { start, moves, ply, position, .. } = History::from_json(history)?;
    let caption = &match position.is_over() {
        true => format!("The game is over: {}.", words::ending(&position)),
        false => format!("{} to move.", position.turn()),
    };
    Ok(to_line(&Picture { position: &start, line: &moves[..ply], caption }.to_string()))
}

impl View {
    pub fn new(history @ History { start, moves, ply, position, cut, .. }: &History) -> Self {
        let (game, positions) = (start.game(), history.positions());
        let players = [start.turn(), start.turn().opponent()].into_iter().cycle();
        let moves = moves.iter().zip(players).map(|(&cell, player)| Played {
            place: NamedMove::new(game, cell),
            player: player.to_string(),
        });
        Self {
            game: Rules {
                name: game.to_string(),
                columns: game.columns(),
                rows: game.rows(),
                k: game.k(),
                gravity: Facts::of(game).stones_fall,
                passes: Facts::of(game).may_pass,
                heading: SgfWriter::heading(game),
            },
            start: start.to_string(),
            turn: start.turn().to_string(),
            moves: moves.collect(),
            ply: *ply,
            position: Board::new(position),
            keys: positions.iter().map(key).collect(),
            next: position.children().map(|(_, next)| key(&next)).collect(),
            opening: positions[..=*ply].iter().find_map(openings::name),
            untraceable: trace::excuse(position),
            cut: cut.clone(),
        }
    }
}

impl Board {
    pub fn new(position: &Position) -> Self {
        Self {
            fouls: fouls(position),
            ending: position.is_over().then(|| words::ending(position)),
            board: position.to_string(),
            turn: position.turn().to_string(),
            over: position.is_over(),
            winner: position.winner().map(|winner| winner.to_string()),
            run: places(&position.winning_run()),
            legal: moves(position.game(), &Vec::from_iter(position.legal_moves())),
        }
    }
}
