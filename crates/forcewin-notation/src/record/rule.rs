//! The game that a record is of, from the size and the rule that it gives.

use forcewin_solver::{Game, WinRule};

use crate::game::any_game;
use crate::given::Given;
use crate::text::{folded, quote};
use crate::{ReadError, Remedy, Result, Setting};

const FIVE: usize = 5;
const RULES: [WinRule; 3] = [WinRule::Freestyle, WinRule::Exact, WinRule::Renju];

/// What SGF's `GM` is for five in a row.
const FIVE_IN_A_ROW: &str = "4";

/// The other games of SGF, by their `GM` from 1.
const OTHER_GAMES: [&str; 11] = [
    "Go",
    "Othello",
    "chess",
    "Gomoku",
    "Nine Men's Morris",
    "backgammon",
    "Chinese chess",
    "shogi",
    "Lines of Action",
    "Ataxx",
    "Hex",
];

/// How the names of Renju's opening rules start, beside `RIF`. Soosõrv has many spellings.
const OPENING_RULES: [&str; 6] =
    ["yamaguchi", "soos", "taraguchi", "tarannikov", "sakata", "jonsson"];

/// What a record says about its game, each with its line.
#[derive(Default)]
pub(super) struct Heading {
    /// Columns and rows.
    pub size: Option<(usize, (usize, usize))>,
    pub rule: Option<(usize, String)>,
    /// SGF's `GM`.
    pub kind: Option<(usize, String)>,
}

/// What a record's rule amounts to.
enum Named {
    Rule(WinRule),
    /// Other games have no name among Gomoku programs, so forcewin writes them as they print.
    Game(Game),
    /// It has none, or one such as `Gomoku`, which several rules go by.
    Nothing,
    /// A rule that forcewin lacks, by this name.
    Other(String),
}

impl Heading {
    /// Refuses a record of another game, unless its rule is ours or has been asked for. Some Gomoku
    /// programs write the `GM` of Go.
    pub fn check_kind(&self, given: Given) -> Result<()> {
        let Some((line, kind)) = self.kind.as_ref().filter(|(_, kind)| kind != FIVE_IN_A_ROW)
        else {
            return Ok(());
        };
        let is_asked = given.stated.game.is_some() || given.rule.is_some();
        if is_asked || matches!(self.named(), Named::Rule(_) | Named::Game(_)) {
            return Ok(());
        }
        let name =
            kind.parse().ok().and_then(|number: usize| OTHER_GAMES.get(number.checked_sub(1)?));
        let tag = quote(&format!("GM[{kind}]"));
        let cause =
            format!("by its {tag}, this is a record of {}", name.unwrap_or(&"another game"));
        Err(ReadError::new(*line, cause)
            .with_help(any_rule("only if it is five in a row after all, pass")))
    }

    /// The game of the record on line `start`. A game or a rule that was asked for overrides its own.
    pub fn game(&self, start: usize, given: Given) -> Result<Game> {
        let (asked, named) = (given.stated.game.map(|game| given.ruled(game)), self.named());
        let Some((line, (columns, rows))) = self.size else {
            return asked.ok_or_else(|| sizeless(start, &named));
        };
        let board = Game::new(columns, rows, FIVE).map_err(|error| {
            ReadError::new(line, format!("this record's board is {columns}x{rows}, but {error}"))
                .with_help("the largest square board is 20x20")
        })?;
        let fits = |game: &Game| (game.columns(), game.rows()) == (columns, rows);
        let rule_line = self.rule.as_ref().map_or(start, |(line, _)| *line);
        match (asked, named) {
            (Some(game), _) if fits(&game) => Ok(game),
            (Some(game), _) => {
                let cause =
                    format!("this record's board is {columns}x{rows}, which does not fit {game}");
                let settings = [Setting::Game(None), Setting::game(ruled(board, game.rule()))];
                Err(ReadError::new(line, cause).with_remedy("leave out %, or pass %", settings))
            }
            (None, Named::Game(game)) if fits(&game) => Ok(given.ruled(game)),
            _ if given.rule.is_some() => Ok(given.ruled(board)),
            (None, Named::Rule(rule)) => Ok(ruled(board, rule)),
            // No rule has a name for gravity, so only the game at hand can tell of it.
            (None, Named::Nothing) => {
                given.likely.filter(|game| fits(game) && game.has_gravity()).ok_or_else(|| {
                    let cause = "this record names no rule, and the answer may depend on it";
                    ReadError::new(rule_line, cause).with_help(any_rule("pass"))
                })
            }
            (None, Named::Game(game)) => Err(lacking(rule_line, &quote(&game.to_string()))),
            (None, Named::Other(name)) => Err(lacking(rule_line, &name)),
        }
    }

    fn named(&self) -> Named {
        let Some((_, rule)) = &self.rule else { return Named::Nothing };
        let name = folded(rule);
        let letters = name.replace(|c| " -_()".contains(c), "").replace("gomoku", "");
        match letters.trim_end_matches("rules").trim_end_matches("rule") {
            "" | "fiveinarow" => Named::Nothing,
            "0" | "free" | "fiveormore" => Named::Rule(WinRule::Freestyle),
            "1" => Named::Rule(WinRule::Exact),
            "4" => Named::Rule(WinRule::Renju),
            "8" | "9" => Named::Other("Caro".into()),
            _ if let Ok(game) = rule.parse::<Game>() => {
                // `renju` and `gomoku-standard` are games too, but a record has a size of its own.
                let is_rule = !rule.contains(',') && game.k() == FIVE;
                if is_rule { Named::Rule(game.rule()) } else { Named::Game(game) }
            }
            _ => match within(&letters).or_else(|| opening_rule(&name)) {
                Some("caro") => Named::Other("Caro".into()),
                Some(known) => Named::Rule(known.parse().expect("it is one of the three")),
                None => Named::Other(quote(rule)),
            },
        }
    }
}

fn ruled(board: Game, rule: WinRule) -> Game {
    board.with_rule(rule).expect("five in a row without gravity takes any rule")
}

/// The `RU` for a game: the Gomocup's number for a rule of five in a row, and else the game as it prints.
pub fn sgf_rule(game: Game) -> String {
    match (game.k(), game.has_gravity(), game.rule()) {
        (FIVE, false, WinRule::Freestyle) => "0".into(),
        (FIVE, false, WinRule::Exact) => "1".into(),
        (FIVE, false, WinRule::Renju) => "4".into(),
        _ => game.to_string(),
    }
}

/// Advice that opens with these `words` and then offers the three rules.
fn any_rule(words: &str) -> Remedy {
    Remedy::new(
        format!("{words} % if five or more win, % if only five do, or %"),
        RULES.map(Setting::Rule),
    )
}

fn lacking(line: usize, name: &str) -> ReadError {
    ReadError::new(line, format!("this record names the rule {name}, which forcewin lacks"))
        .with_help(any_rule("to read its stones under another rule, pass"))
}

fn sizeless(line: usize, named: &Named) -> ReadError {
    let name = |rule: WinRule| Setting::game(ruled(Game::GOMOKU, rule).name().unwrap_or_default());
    let help = match *named {
        Named::Rule(rule) => Remedy::new("for 15x15, pass %", [name(rule)]),
        Named::Game(game) => Remedy::new("for its rule's board, pass %", [Setting::game(game)]),
        _ => Remedy::new("for 15x15, pass %, % or %", RULES.map(name)),
    };
    ReadError::new(line, "this record does not give the size of its board")
        .with_help(help.and(", or else %", any_game()))
}

/// The rule whose name stands in a longer, folded one. Where two do, neither is sure.
pub(super) fn within(name: &str) -> Option<&'static str> {
    let is_denied = |at: usize| {
        let before = name[..at].trim_end_matches([' ', '-', '_']);
        before.ends_with("non") || before.ends_with("not")
    };
    let has = |rule: &str| name.match_indices(rule).any(|(at, _)| !is_denied(at));
    match ["renju", "caro", "standard", "exact", "freestyle"].map(has) {
        [true, ..] => Some("renju"),
        [_, true, ..] => Some("caro"),
        [_, _, true, _, false] | [_, _, _, true, false] => Some("standard"),
        [_, _, false, false, true] => Some("freestyle"),
        _ => None,
    }
}

/// Renju, if a folded name is that of one of its opening rules, and not of Gomoku played with one.
fn opening_rule(name: &str) -> Option<&'static str> {
    let mut words = name.split(|c: char| !c.is_alphabetic());
    let is_known =
        |word: &str| word == "rif" || OPENING_RULES.iter().any(|it| word.starts_with(it));
    (words.any(is_known) && !name.contains("gomoku")).then_some("renju")
}

/// The rule that a name in the federation's database stands for. Its Gomoku is always exactly five.
pub(super) fn of_the_federation(name: &str) -> String {
    match folded(name) {
        folded if folded.contains("gomoku") => within(&folded).unwrap_or("exact").into(),
        // A number there is none of the Gomocup's.
        _ if name.parse::<usize>().is_ok() => format!("number {name}"),
        _ => name.into(),
    }
}
