//! Pasted text and dropped files. Where their game is in doubt, the page asks.

use std::cmp::Reverse;

use forcewin::internal::Facts;
use forcewin::notation::{Entry, ReadError, Setting};
use forcewin::{Cell, Game};
use forcewin_notation::reader::Kind;
use serde::Serialize;

use super::history::History;
use super::refusal::{Choice, Refusal, settings};
use super::source::Source;
use super::view::View;
use crate::json::to_line;
use crate::naming;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reading {
    #[serde(flatten)]
    view: View,
    /// The format, if it has a whole tree, which the route `study` gives.
    #[cfg_attr(test, ts(type = "'sgf' | 'lib' | null"))]
    tree: Option<&'static str>,
    /// The faults in the text that were ignored.
    warnings: Vec<Refusal>,
}

/// Reads a position in `bytes`. See [`Source::new`] for the `query`.
pub fn read(bytes: &[u8], query: &str) -> Result<Vec<u8>, Refusal> {
    let shown = Source::new(bytes, query);
    let source = shown.fitting();
    let mut reader = source.reader();
    let entry = reader.nth(source.index());
    let tree = match reader.kind() {
        Kind::Sgf => Some("sgf"),
        Kind::Library => Some("lib"),
        _ => None,
    };
    let (Entry { start, moves, warnings, naming, .. }, fault) = match entry {
        Some(Ok(entry)) => (entry, None),
        _ => {
            let refusal = refusal(shown);
            // A tree is kept whole even if a line of it cannot be played, so its start is enough.
            let is_tree = tree.is_some() && !refusal.is_question();
            let start = is_tree.then(|| source.reader().ply(Some(0)).nth(source.index())?.ok());
            (start.flatten().ok_or_else(|| refusal.clone())?, Some(refusal))
        }
    };
    let naming = naming.map(|naming| Refusal::bad_input(naming::difference(naming)));
    let warnings = warnings.into_iter().map(Refusal::from).chain(naming).chain(fault).collect();
    Ok(to_line(&Reading { view: View::new(&History::new(start, moves)), tree, warnings }).into())
}

impl Source<'_> {
    /// This source with a setting that an error has suggested, and the button that chooses it. A setting
    /// without a value gives neither.
    fn with(self, setting: &Setting) -> Option<(Self, Choice)> {
        Some(match *setting {
            Setting::Game(Some(ref name)) => {
                let game = name.parse().ok().filter(|&game: &Game| game.name().is_some())?;
                (Self { game: Some(game), ..self }, Choice::game(game))
            }
            Setting::Rule(rule) => (Self { rule: Some(rule), ..self }, Choice::rule(rule)),
            Setting::Turn(Some(turn)) => (Self { turn: Some(turn), ..self }, Choice::turn(turn)),
            _ => return None,
        })
    }
}

/// Why the position reads neither as the game on show nor by itself, with each choice under which it would.
fn refusal(shown: Source<'_>) -> Refusal {
    let alone = shown.alone();
    let [Some(Err(as_shown)), Some(Err(by_itself))] = [shown, alone].map(Source::entry) else {
        let error = [shown, alone].into_iter().find_map(|it| it.entry()?.err());
        return error.map_or_else(nothing, Refusal::from);
    };
    let offers = [(alone, &by_itself), (shown, &as_shown)];
    let offers =
        offers.iter().flat_map(|(source, error)| settings(error).filter_map(|it| source.with(it)));
    // A record without a size may well be of the game on show.
    let on_show =
        shown.likely.map(|game| (Source { game: Some(game), ..shown }, Choice::game(game)));
    let is_open = settings(&as_shown).any(|it| matches!(it, Setting::Game(Some(_))));
    let (mut choices, mut is_faulty_game) = (Vec::<Choice>::new(), false);
    for (source, choice) in offers.chain(on_show.filter(|_| is_open)) {
        let entry = source.entry().and_then(Result::ok);
        // A record shows its other faults only once it has a rule.
        if (entry.is_some() || source.rule != shown.rule)
            && !choices.iter().any(|it| it.label == choice.label)
        {
            is_faulty_game |= shown.likely.zip(entry).is_some_and(|(game, it)| lies_on(&it, game));
            choices.push(choice);
        }
    }
    let error = match choices.is_empty() {
        true => most_helpful([as_shown, by_itself]),
        false if is_faulty_game => as_shown,
        false => by_itself,
    };
    Refusal::from(error).with_choices(choices)
}

/// Whether all the moves lie on the board of `game`. They are then most likely a faulty game on that
/// board, such as one that goes on after its end.
fn lies_on(entry: &Entry, game: Game) -> bool {
    // Rows are numbered from the bottom.
    let rows = entry.start.game().rows();
    let is_on_show = |cell: Cell| cell.column < game.columns() && rows - cell.row <= game.rows();
    !Facts::of(game).stones_fall
        && !entry.moves.is_empty()
        && entry.moves.iter().all(|mv| mv.cell().is_some_and(is_on_show))
}

/// An error that blames the text rather than the guess at its game, or else the latest in the text.
fn most_helpful([one, other]: [ReadError; 2]) -> ReadError {
    std::cmp::min_by_key(one, other, |error| {
        let blames_game =
            settings(error).any(|setting| matches!(setting, Setting::Game(_) | Setting::Rule(_)));
        (blames_game, Reverse((error.line(), error.column())))
    })
}

fn nothing() -> Refusal {
    Refusal::bad_input("there is no position here")
        .help("give a board (o.../.ox./.xxx/xooo), moves (h8i9h9), columns (4453) or a record")
}
