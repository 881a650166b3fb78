//! The game that a record is of, from the size and the rule that it gives.

use crate::Game;
use crate::notation::game::any_game;
use crate::notation::given::{Given, WinRule};
use crate::notation::text::{fold, quote};
use crate::notation::{ReadError, Remedy, Setting};

const FIVE: usize = 5;

/// What a record says about its game, each with its line.
#[derive(Default)]
pub(super) struct Heading {
    /// Columns and rows.
    pub size: Option<(usize, (usize, usize))>,
    pub rule: Option<(usize, String)>,
    /// What records of its kind are of if they name no rule, unless that is freestyle.
    pub usual: Option<WinRule>,
}

impl Heading {
    /// The game of the record on line `start`. A game or a rule that was asked for overrides its own.
    pub fn game(
        &self,
        start: usize,
        given: Given,
        warnings: &mut Vec<ReadError>,
    ) -> Result<Game, ReadError> {
        let asked = given.stated.game.map(|game| given.ruled(game));
        let Some((line, (columns, rows))) = self.size else {
            return given.game().filter(|_| asked.is_some() || self.rule.is_none()).ok_or_else(
                || {
                    ReadError::new(start, "this record does not give the size of its board")
                        .with_help(Remedy::new(
                            "pass % for 15x15, or %",
                            [Setting::game("gomoku"), any_game()],
                        ))
                },
            );
        };
        let freestyle = Game::new(columns, rows, FIVE).map_err(|error| {
            ReadError::new(line, format!("this record's board is {columns}x{rows}, but {error}"))
                .with_help("the largest square board is 20x20")
        })?;
        match (asked, &self.rule) {
            (Some(game), _) if fits(game, freestyle) => Ok(game),
            (Some(game), _) => Err(ReadError::new(
                line,
                format!("this record's board is {columns}x{rows}, which does not fit {game}"),
            )
            .with_help(Remedy::new(
                "leave out %, or pass %",
                [Setting::Game(None), Setting::game(WinRule::of(game).apply(freestyle))],
            ))),
            (None, None) if given.rule.is_some() => Ok(given.ruled(freestyle)),
            (None, None) => {
                // No rule has a name for gravity, so only the game at hand can tell of it.
                let likely =
                    given.likely.filter(|&game| fits(game, freestyle) && game.has_gravity());
                let at_hand = given.likely.filter(|game| game.k() == FIVE && !game.has_gravity());
                let rule = self.usual.or(at_hand.map(WinRule::of));
                let game = likely.or(rule.map(|rule| rule.apply(freestyle))).unwrap_or(freestyle);
                let cause = format!(
                    "this record names no rule, so it is read as {}: {game}",
                    WinRule::of(game)
                );
                let rules = [WinRule::Exact, WinRule::Freestyle]
                    .map(|rule| Setting::Rule(rule.apply(game)));
                warnings.push(ReadError::new(start, cause).with_help(Remedy::new(
                    "pass % if a longer run does not win, or % if it does",
                    rules,
                )));
                Ok(game)
            }
            (None, Some((_, rule))) if given.rule.is_some() => {
                Ok(given.ruled(named(rule, freestyle).unwrap_or(freestyle)))
            }
            (None, Some((line, rule))) => named(rule, freestyle).map_err(|name| {
                let cause = format!("this record names the rule {name}, which forcewin lacks");
                ReadError::new(*line, cause).with_help(Remedy::new(
                    "to read its stones under another rule, pass % or %",
                    [freestyle, freestyle.with_exact()].map(Setting::Rule),
                ))
            }),
        }
    }
}

fn fits(game: Game, board: Game) -> bool {
    (game.columns(), game.rows()) == (board.columns(), board.rows())
}

/// The game that `rule` makes of a board, or else the name by which to refuse it.
fn named(rule: &str, freestyle: Game) -> Result<Game, String> {
    let letters: String = rule.chars().map(fold).filter(|c| !" -_()".contains(*c)).collect();
    match letters.replace("gomoku", "").trim_end_matches("rules").trim_end_matches("rule") {
        "" | "0" | "free" | "freestyle" | "fiveormore" => Ok(freestyle),
        "1" | "standard" | "exact" | "exactfive" | "exactlyfive" => Ok(freestyle.with_exact()),
        "4" | "renju" => Ok(WinRule::Renju.apply(freestyle)),
        "8" | "9" | "caro" => Err("Caro".into()),
        // Other games have no name among Gomoku programs, so forcewin writes them as they print.
        _ if let Ok(game) = rule.parse() => {
            Some(game).filter(|&game| fits(game, freestyle)).ok_or_else(|| quote(rule))
        }
        _ => within(&letters).map_or_else(|| Err(quote(rule)), |name| named(name, freestyle)),
    }
}

/// The rule whose name stands in a longer, folded one. Where two do, neither is sure.
pub(super) fn within(name: &str) -> Option<&'static str> {
    let has = |rule: &str| {
        name.match_indices(rule).any(|(at, _)| {
            !["non", "not"]
                .iter()
                .any(|no| name[..at].trim_end_matches([' ', '-', '_']).ends_with(no))
        })
    };
    match ["renju", "caro", "standard", "exact", "freestyle"].map(has) {
        [true, ..] => Some("renju"),
        [_, true, ..] => Some("caro"),
        [_, _, true, _, false] | [_, _, _, true, false] => Some("standard"),
        [_, _, false, false, true] => Some("freestyle"),
        _ => None,
    }
}
