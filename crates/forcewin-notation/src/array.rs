//! Lists in brackets, as JSON, Python and NumPy print them: a board, or else moves.

use std::ops::Range;

use forcewin_solver::Game;

use crate::alphabet::{Mark, Token};
use crate::board::Draft;
use crate::game::any_game;
use crate::given::Given;
use crate::moves::{self, Played};
use crate::text::{Line, count, fold, folded, is_separator};
use crate::{Remedy, Result, Setting};

const SHAPE: &str =
    "an array is a list of cells, or a list of rows, such as [[1,0,0],[0,2,0],[0,0,0]]";

/// Whether the line opens with `[`, or with the likes of `board = np.array([`.
pub(super) fn opens(line: Line) -> bool {
    let Some((before, _)) = line.written().split_once('[') else { return false };
    let is_code = before.chars().all(|c| c.is_ascii_alphanumeric() || " ._=:(".contains(c));
    before.is_empty() || (is_code && before.trim_end().ends_with(['(', '=', ':']))
}

/// A list that holds no other.
pub(super) struct List {
    pub items: Vec<Token>,
    /// From its `[` to its `]`.
    pub span: Range<usize>,
    pub depth: usize,
}

impl List {
    pub fn is_a_pair_of_numbers(&self) -> bool {
        self.items.len() == 2 && self.items.iter().all(|item| matches!(item.mark, Mark::Number(_)))
    }

    /// Whether it has a sign that only a cell can be.
    pub fn is_of_cells(&self) -> bool {
        self.items.iter().any(|item| !matches!(item.mark, Mark::Unknown | Mark::Number(1..)))
    }
}

/// Whether the array reads as one board.
pub(super) fn is_a_board(line: Line, given: Given, draft: &mut Draft) -> bool {
    read(line, given, draft).is_ok_and(|played| played.moves.is_empty())
}

/// Reads one list, or several that are the rows of a board.
pub(super) fn read(line: Line, given: Given, draft: &mut Draft) -> Result<Played> {
    let lists = lists(line)?;
    match &lists[..] {
        [flat] if flat.depth == 1 || flat.items.len() > Game::MAX_SIDE => {
            read_flat(line, flat, given, draft)
        }
        rows => {
            let rows = rows.iter().map(|row| (&row.items[..], row.span.end - 1));
            draft.read_array(line, given, rows).map(Played::new)
        }
    }
}

/// Whether the line is a list that may be a row of a board, with the others on the lines below.
pub(super) fn may_be_row(line: Line, given: Given) -> bool {
    let lists = lists(line);
    let Ok([List { items, depth: 1, .. }]) = lists.as_deref() else { return false };
    given.allows(|game| game.columns() == items.len() && game.rows() > 1)
        && items.iter().all(|item| item.mark.is_cell())
}

fn read_flat(line: Line, list: &List, given: Given, draft: &mut Draft) -> Result<Played> {
    let List { items, span, .. } = list;
    let mut board = |width: usize, given| {
        let rows = items.chunks(width).map(|row| (row, row[row.len() - 1].span.end));
        draft.read_array(line, given, rows).map(Played::new)
    };
    let moves = moves::play_unscored(line.within(span.clone()), given);
    let is_cells = !items.is_empty() && items.iter().all(|item| item.mark != Mark::Unknown);
    let has_signs = items.iter().any(|item| !matches!(item.mark, Mark::Number(1..)));
    let is_board = is_cells && (items.iter().all(|item| item.mark.is_cell()) || has_signs);
    let fits = |width| given.allows(|game| (game.columns(), game.area()) == (width, items.len()));
    let width = (1..=Game::MAX_SIDE).find(|&width| is_cells && fits(width));
    match (width.map(|width| board(width, given)), moves) {
        (Some(Ok(board)), Ok(moves)) if board.position != moves.position => {
            let cause = format!("this list might be a board or {}", count(items.len(), "move"));
            let games = [&board, &moves].map(|played| played.position.game());
            let (error, words) =
                (line.error(span.clone(), cause), "pass % for the board, or % for the moves");
            if games[0] != games[1] {
                return Err(error.with_remedy(words, games.map(Setting::game)));
            }
            Err(error.with_help("give a board as a list of rows, and moves without brackets"))
        }
        (Some(Ok(played)), _) | (_, Ok(played)) => Ok(played),
        (Some(Err(error)), _) if is_board => Err(error),
        (None, _) if is_board && has_signs && items.iter().all(|item| item.mark.is_cell()) => {
            let cells = count(items.len(), "cell");
            let cause = match given.game() {
                Some(game) => format!("this list has {cells}, but the board has {}", game.area()),
                None => format!("a list of {cells} fits no named game"),
            };
            let help = Remedy::new("for another board, pass %", [any_game()]);
            Err(line.error(span.clone(), cause).with_help(help).with_help("columns count from 1"))
        }
        (_, Err(error)) => Err(error),
    }
}

/// The innermost lists, which must all lie equally deep.
pub(super) fn lists(line: Line) -> Result<Vec<List>> {
    let content = line.content();
    let mut symbols =
        line.symbols(content.clone()).skip_while(|symbol| symbol.char != '[').peekable();
    let (mut lists, mut open, mut depth) = (Vec::<List>::new(), None::<List>, 0);
    let misplaced = |span| line.reject(span, "is out of place in this array", SHAPE);
    let closes_a_call = |rest: &str| rest.ends_with(')') && !rest.contains('[');
    while let Some(symbol) = symbols.next() {
        let mut span = symbol.span;
        match symbol.char {
            '[' if open.as_ref().is_some_and(|list| !list.items.is_empty()) => {
                return Err(misplaced(span));
            }
            '[' => {
                depth += 1;
                open = Some(List { items: Vec::new(), span, depth });
            }
            ']' if depth == 0 => return Err(misplaced(span)),
            ']' => {
                if let Some(mut list) = open.take() {
                    if lists.first().is_some_and(|first| first.depth != depth) {
                        return Err(misplaced(list.span));
                    }
                    list.span.end = span.end;
                    lists.push(list);
                }
                depth -= 1;
            }
            c if c != '"' && is_separator(c) => {}
            // `dtype=int8)` closes what `array(` opened.
            _ if depth == 0 && closes_a_call(&line.text[span.start..content.end]) => break,
            first => {
                let is_quoted = matches!(first, '"' | '\'');
                let goes_on = |c: char| {
                    if is_quoted { c != first } else { !is_separator(c) && !"[]".contains(c) }
                };
                while let Some(next) = symbols.next_if(|next| goes_on(next.char)) {
                    span.end = next.span.end;
                }
                if let Some(quote) = symbols.next_if(|_| is_quoted) {
                    span.end = quote.span.end;
                }
                let list = open.as_mut().ok_or_else(|| misplaced(span.clone()))?;
                list.items.push(item(line, span));
            }
        }
    }
    if depth > 0 {
        return Err(line.fault("a `[` here is never closed", SHAPE));
    }
    Ok(rows_of_strings(line, &lists).unwrap_or(lists))
}

fn item(line: Line, span: Range<usize>) -> Token {
    let mut token = line.cell(span);
    let text = &line.text[token.span.clone()];
    if text.len() <= 4 && ["none", "null", "nan"].contains(&folded(text).as_str()) {
        token.mark = Mark::BLANK;
    }
    token
}

/// The rows of `["x..", ".o.", "..."]`.
fn rows_of_strings(line: Line, lists: &[List]) -> Option<Vec<List>> {
    let [List { items, .. }] = lists else { return None };
    let row = |item: &Token| {
        let is_quoted = line.text[..item.span.start].ends_with(['"', '\'']);
        let text = &line.text[item.span.clone()];
        let is_row = text.chars().nth(1).is_some()
            && !text.contains(char::is_numeric)
            && text.chars().all(|c| Mark::of(fold(c)).is_cell());
        let (items, span) = (line.cells(item.span.clone()), item.span.start..item.span.end + 1);
        (is_quoted && is_row).then(|| List { items: items.collect(), span, depth: 2 })
    };
    items.iter().map(row).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty())
}
