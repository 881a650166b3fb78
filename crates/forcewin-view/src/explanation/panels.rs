//! An explanation as panels, each with a board and a few sentences.

use forcewin::{Move, Outcome, Player, Position};
use forcewin_analysis::explain::{
    Defence, DrawReason, DrawTree, Explanation, Group, Story, Threat, Try, WinTree,
};
use forcewin_analysis::lines;
use itertools::Itertools;

use super::phrases::{self, condition, list};
use crate::picture::Panel;
use crate::words::{a_foul, distance, ending, fouls, move_name};

/// What opens the note on a board at which the tree is cut.
pub const CUT: &str = "Cut here: ";

/// The last move before the tree of a win, which is the winner's if he was to move.
pub fn winners_move(explanation: &Explanation) -> Option<Move> {
    let Story::Win { moves, .. } = &explanation.story else { return None };
    moves.last().copied()
}

/// The verdict, in a sentence or two.
pub fn headline(explanation: &Explanation) -> String {
    let (game, mover) = (explanation.position.game(), explanation.position.turn());
    let other = mover.opponent();
    let last = winners_move(explanation);
    let name = |mv: Option<Move>| mv.map(|mv| move_name(game, mv)).unwrap_or_default();
    let (tried, last, when) = (name(explanation.tried), name(last), distance(explanation.plies()));
    let foul = explanation.tried.and_then(|mv| lines::foul_by(&explanation.position, mv));
    let verdict = match (explanation.tried, explanation.outcome) {
        _ if explanation.position.winner().is_some() => {
            format!("The game is over: {}.", ending(&explanation.position))
        }
        _ if let Some(foul) = foul => {
            format!("{mover} loses with {tried}, which is a foul: {}.", a_foul(foul))
        }
        _ if explanation.position.is_over() => "The game is over: it is a draw.".into(),
        (_, Outcome::Win) => format!("{mover} wins{when} with {last}."),
        (None, Outcome::Loss) => format!("{mover} loses: {other} wins{when} after any move."),
        (None, Outcome::Draw) => "It is a draw: neither side can force a win.".into(),
        (None, Outcome::Unknown(_)) => "The outcome is unknown.".into(),
        (_, Outcome::Loss) => {
            format!("{mover} loses with {tried}: {other} wins{when} with {last}.")
        }
        (_, Outcome::Draw) => format!("{mover} draws with {tried}."),
        (_, Outcome::Unknown(_)) => format!("The outcome of {tried} is unknown."),
    };
    let Some(better) = &explanation.better else { return verdict };
    let result = if better.outcome == Outcome::Win { "wins" } else { "draws" };
    let (best, when) = (name(better.best_move), distance(better.plies));
    format!("{verdict} Better is {best}, which {result}{when}.")
}

/// Where the tree is cut, if it is.
pub fn cut(explanation: &Explanation) -> Option<String> {
    fn win_cut(tree: &WinTree) -> Option<usize> {
        let below = tree.defences.iter().find_map(|defence| win_cut(&defence.next));
        if tree.is_cut() { Some(0) } else { Some(below? + 1) }
    }
    fn draw_cut(tree: &DrawTree) -> Option<usize> {
        if tree.is_cut() { Some(0) } else { Some(tree.sequels().find_map(draw_cut)? + 1) }
    }
    let depth = match &explanation.story {
        Story::Win { tree, .. } => win_cut(tree),
        Story::Draw(trees) => trees.iter().filter_map(draw_cut).min(),
        _ => None,
    }?;
    Some(format!("The tree is cut at depth {depth}; what lies beyond was settled by search."))
}

pub fn panel(explanation: &Explanation) -> Panel {
    let title = headline(explanation);
    match &explanation.story {
        Story::Win { moves, tree, .. } => win_panel(title, moves, tree),
        Story::Draw(trees) => {
            let mut panel = subject(title, explanation);
            for tree in trees {
                let attacker = tree.attacker;
                let (game, defender) = (tree.position.game(), attacker.opponent());
                let once =
                    tree.first.map(|mv| format!(" once {defender} plays {}", move_name(game, mv)));
                let title = format!("{attacker} cannot win{}.", once.unwrap_or_default());
                let child = draw_panel(title, tree.first.as_slice(), tree);
                if tree.first.is_none() {
                    panel.answers.extend(&child.answers);
                }
                panel.children.push(child);
            }
            panel
        }
        _ => {
            let mut panel = subject(title, explanation);
            panel.notes.extend(forbidden(&panel.figure.position));
            panel
        }
    }
}

/// The board that was asked about, with the tried move on it.
fn subject(title: String, Explanation { position, tried, .. }: &Explanation) -> Panel {
    let after = tried.and_then(|mv| position.play(mv).ok());
    Panel::new(title, after.as_ref().unwrap_or(position), tried.as_slice())
}

fn win_panel(title: String, moves: &[Move], tree: &WinTree) -> Panel {
    let position = &tree.position;
    let (game, loser, winner) = (position.game(), position.turn(), position.turn().opponent());
    let mut panel = Panel::new(title, position, moves);
    if position.is_over() {
        return panel;
    }
    panel.figure.threats =
        lines::winning_moves(position, winner).into_iter().filter_map(Move::cell).collect();
    match &tree.threat {
        Threat::AtOnce(cells) => {
            let too_many = match lines::foul_by(position, cells[0]) {
                _ if cells.len() > 1 => format!(", and {loser} can block only one"),
                Some(foul) => {
                    format!(", and {loser} may not block there, as it is {}", a_foul(foul))
                }
                None => String::new(),
            };
            let cells = list(game, cells, "or");
            panel.notes.push(format!("{winner} threatens to win at once with {cells}{too_many}."));
        }
        &Threat::Later(mv, plies) => {
            panel.figure.plan = mv.cell();
            let (name, when) = (move_name(game, mv), distance(plies));
            panel.notes.push(format!("{winner} threatens {name}, which would win{when}."));
        }
        _ => {}
    }
    panel.notes.extend(forbidden(position));
    if tree.is_cut() {
        let line = phrases::line(game, loser, &tree.line);
        let example = if line.is_empty() { line } else { format!(", as in {line}") };
        panel.notes.push(format!("{CUT}{winner} wins against every defence{example}."));
    }
    for (place, Defence { group, plies, next, .. }) in tree.defences.iter().with_position() {
        panel.answers.extend(group.exchanges());
        let condition = condition(game, loser, group, place);
        let answer = move_name(game, group.answer);
        panel.children.push(if next.position.is_over() {
            remark(position, group, format!("{condition}, {winner} wins at once with {answer}."))
        } else {
            let when = distance(*plies);
            let title = format!("{condition}, {winner} wins{when} with {answer}.");
            introduced(win_panel(title, &[group.moves[0], group.answer], next), group)
        });
    }
    panel
}

fn draw_panel(title: String, moves: &[Move], tree: &DrawTree) -> Panel {
    let DrawTree { attacker, position, .. } = tree;
    let (game, defender) = (position.game(), attacker.opponent());
    let mut panel = Panel::new(title, position, moves);
    panel.notes.extend(forbidden(position));
    match &tree.reason {
        Some(reason) => return with_reason(panel, reason, *attacker),
        None if tree.tries.is_empty() => {
            panel.notes.push("The search has shown it, but found no short reason.".into());
        }
        None => panel.notes.push(format!("{defender} has an answer to every move.")),
    }
    for (place, Try { group, next, backfires, .. }) in tree.tries.iter().with_position() {
        panel.answers.extend(group.exchanges());
        let condition = condition(game, *attacker, group, place);
        let result = if *backfires { "even wins" } else { "holds" };
        let title =
            format!("{condition}, {defender} {result} with {}.", move_name(game, group.answer));
        panel.children.push(match next.is_cut() {
            true => remark(position, group, title),
            false => introduced(draw_panel(title, &[group.moves[0], group.answer], next), group),
        });
    }
    panel
}

fn with_reason(mut panel: Panel, reason: &DrawReason, attacker: Player) -> Panel {
    let defender = attacker.opponent();
    panel.notes.push(match reason {
        DrawReason::Blocked => format!("No line is left that {attacker} could win with."),
        DrawReason::Passes => "Two passes in a row end the game.".into(),
        DrawReason::Pairs(pairs) => {
            panel.figure.pairs.clone_from(pairs);
            if panel.figure.position.turn() == attacker {
                let moves = pairs.iter().map(|pair| pair.map(Move::Stone));
                panel.answers.extend(moves.flat_map(|[one, other]| [[one, other], [other, one]]));
            }
            format!(
                "Every line that {attacker} could win with holds a whole pair, and {defender} \
                 answers a move in a pair with its other cell."
            )
        }
        DrawReason::ClaimEven(cells) => {
            panel.figure.claimed.clone_from(cells);
            let position = &panel.figure.position;
            let has_odd = lines::stone_moves(position).any(|cell| cell.row.is_multiple_of(2));
            let odd = ", or in another column with an odd number of empty cells if that has one";
            format!(
                "{defender} answers each move on top of it{}. So {defender} gets the marked cells, \
                 and every line that {attacker} could win with holds one.",
                if has_odd { odd } else { "" }
            )
        }
        _ => return panel,
    });
    panel
}

fn forbidden(position: &Position) -> Option<String> {
    let fouls = fouls(position).reduce(|earlier, foul| format!("{earlier}, {foul}"))?;
    Some(format!("Forbidden to x: {fouls}."))
}

/// A panel whose board would add nothing to its title.
fn remark(position: &Position, group: &Group, title: String) -> Panel {
    let notes = Vec::from_iter(phrases::mirrored(position.game(), group));
    let panel = Panel::new(title, &group.played_on(position), &[group.moves[0], group.answer]);
    Panel { notes, is_remark: true, ..panel }
}

/// Starts the panel's notes with the moves that its board stands for.
fn introduced(mut panel: Panel, group: &Group) -> Panel {
    let game = panel.figure.position.game();
    let notes = phrases::shown(game, group).into_iter().chain(phrases::mirrored(game, group));
    panel.notes.splice(..0, notes);
    panel
}
