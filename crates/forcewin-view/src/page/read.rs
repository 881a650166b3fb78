//! Pasted text and dropped files. Where their game is in doubt, the page asks.

use std::cmp::Reverse;

use forcewin::internal::Facts;
use forcewin::notation::{Entry, ReadError, Reader, Setting, WinRule};
use forcewin::{Cell, Game, Player};
use serde::Serialize;

use super::history::History;
use super::refusal::{Choice, Refusal, settings};
use super::view::View;
use crate::json::to_line;
use crate::naming;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reading {
    #[serde(flatten)]
    view: View,
    /// How many positions the text has, good or bad, unless one was asked for by its number.
    count: Option<usize>,
    /// The faults in the text that were ignored.
    warnings: Vec<Refusal>,
}

/// Some bytes, and what is known of how to read them.
#[derive(Clone, Copy)]
struct Source<'a> {
    bytes: &'a [u8],
    name: &'a str,
    /// The game of positions that state none.
    likely: Option<Game>,
    /// The user's answers to the page's questions.
    game: Option<Game>,
    rule: Option<WinRule>,
    turn: Option<Player>,
}

/// Reads a position in `bytes`. The `query` has the `game` that the page showed when it got them, and
/// perhaps the `name` of their file, the `number` of a position, from 1, and the fields of the
/// choices that the user has made.
pub fn read(bytes: &[u8], query: &str) -> Result<String, Refusal> {
    let field = |name| {
        let mut fields = form_urlencoded::parse(query.as_bytes());
        fields.find(|(key, _)| key == name).map(|(_, value)| value).unwrap_or_default()
    };
    let shown = Source {
        bytes,
        name: &field("name"),
        likely: field("game").parse().ok(),
        game: field("as").parse().ok(),
        rule: field("rule").parse().ok(),
        turn: field("turn").parse().ok(),
    };
    let alone = Source { likely: None, ..shown };
    // The top of a diagram fits a game with fewer rows, but leaves the others over.
    let source = [shown, alone].into_iter().min_by_key(|source| source.faults()).unwrap_or(shown);
    let number: Option<usize> = field("number").parse().ok();
    let index = number.unwrap_or(1).saturating_sub(1);
    let Entry { start, moves, warnings, naming, .. } = match source.entry(index) {
        Some(Ok(entry)) => entry,
        _ => return Err(refusal([shown, alone], index)),
    };
    let naming = naming.map(|naming| Refusal::bad_input(naming::difference(naming)));
    let warnings = warnings.into_iter().map(Refusal::from).chain(naming).collect();
    let count = number.is_none().then(|| source.reader().count());
    Ok(to_line(&Reading { view: View::new(&History::new(start, moves)), count, warnings }))
}

impl<'a> Source<'a> {
    fn reader(self) -> Reader<&'a [u8]> {
        let reader = Reader::new(self.bytes).file_name(self.name).likely(self.likely);
        reader.game(self.game).rule(self.rule).turn(self.turn)
    }

    fn entry(self, index: usize) -> Option<Result<Entry, ReadError>> {
        self.reader().nth(index)
    }

    /// Whether the first position cannot be read, and whether the second cannot.
    fn faults(self) -> [bool; 2] {
        let mut reader = self.reader();
        [!matches!(reader.next(), Some(Ok(_))), matches!(reader.next(), Some(Err(_)))]
    }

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

/// Why the position with this `index` reads neither as the game on show nor by itself, with each
/// choice under which it would.
fn refusal([shown, alone]: [Source; 2], index: usize) -> Refusal {
    let [Some(Err(as_shown)), Some(Err(by_itself))] = [shown, alone].map(|it| it.entry(index))
    else {
        let error = [shown, alone].into_iter().find_map(|it| it.entry(index)?.err());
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
        let entry = source.entry(index).and_then(Result::ok);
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
