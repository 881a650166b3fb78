//! An explanation as panels, each with a board and a few sentences.

use forcewin::{Cell, Outcome, Player, Position};

use super::group::Group;
use super::hold::{Hold, Try};
use super::phrases::{self, Place, condition, distance, list};
use super::shield::Shield;
use super::siege::{Defence, Siege, Threat};
use super::{Explanation, Story, lines};
use crate::picture::{Figure, Panel};
use crate::report::move_name;

impl Explanation {
    /// The verdict, in a sentence or two.
    pub fn headline(&self) -> String {
        let (game, mover) = (self.position.game(), self.position.turn());
        let other = mover.opponent();
        let (last, plies) = match &self.story {
            Story::Win { moves, siege, .. } => {
                (moves.last().copied(), siege.plies.map(|plies| plies + moves.len()))
            }
            _ => (None, None),
        };
        let name = |cell: Option<Cell>| cell.map(|cell| move_name(game, cell)).unwrap_or_default();
        let (tried, last, when) = (name(self.tried), name(last), distance(plies));
        let verdict = match (self.tried, self.outcome) {
            _ if self.position.winner().is_some() => format!("The game is over: {other} has won."),
            _ if self.position.is_over() => "The game is over: it is a draw.".into(),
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
        let Some(better) = &self.better else { return verdict };
        let result = if better.outcome == Outcome::Win { "wins" } else { "draws" };
        let (best, when) = (name(better.best_move), distance(better.plies));
        format!("{verdict} Better is {best}, which {result}{when}.")
    }

    /// Where the tree is cut, if it is.
    pub fn cut(&self) -> Option<String> {
        fn siege_cut(siege: &Siege) -> Option<usize> {
            let below = siege.defences.iter().find_map(|defence| siege_cut(&defence.next));
            if siege.is_cut() { Some(0) } else { Some(below? + 1) }
        }
        fn hold_cut(hold: &Hold) -> Option<usize> {
            if hold.is_cut() { Some(0) } else { Some(hold.sequels().find_map(hold_cut)? + 1) }
        }
        let depth = match &self.story {
            Story::Nothing => None,
            Story::Win { siege, .. } => siege_cut(siege),
            Story::Draw(holds) => holds.iter().filter_map(hold_cut).min(),
        }?;
        Some(format!("The tree is cut at depth {depth}; what lies beyond was settled by search."))
    }

    pub fn panel(&self) -> Panel {
        let title = self.headline();
        match &self.story {
            Story::Win { moves, siege, .. } => siege_panel(title, moves, siege),
            Story::Nothing => Panel::new(title, self.subject()),
            Story::Draw(holds) => {
                let mut panel = Panel::new(title, self.subject());
                for hold in holds {
                    let (attacker, first) = (hold.attacker, Vec::from_iter(hold.first));
                    let (game, defender) = (hold.position.game(), attacker.opponent());
                    let once = hold
                        .first
                        .map(|cell| format!(" once {defender} plays {}", move_name(game, cell)));
                    let title = format!("{attacker} cannot win{}.", once.unwrap_or_default());
                    let child = hold_panel(title, first, hold);
                    if hold.first.is_none() {
                        panel.answers.extend(&child.answers);
                    }
                    panel.children.push(child);
                }
                panel
            }
        }
    }

    fn subject(&self) -> Figure {
        let moves = Vec::from_iter(self.tried);
        Figure::new(super::played(&self.position, &moves), moves)
    }
}

fn siege_panel(title: String, moves: &[Cell], siege: &Siege) -> Panel {
    let position = &siege.position;
    let (game, loser, winner) = (position.game(), position.turn(), position.turn().opponent());
    let mut panel = Panel::new(title, Figure::new(position.clone(), moves.to_vec()));
    if position.is_over() {
        return panel;
    }
    panel.figure.threats = lines::winning_cells(position, winner);
    match &siege.threat {
        Threat::AtOnce(cells) => {
            let too_many = if cells.len() > 1 {
                format!(", and {loser} can block only one")
            } else {
                String::new()
            };
            let cells = list(game, cells, "or");
            panel.notes.push(format!("{winner} threatens to win at once with {cells}{too_many}."));
        }
        &Threat::Later(cell, plies) => {
            panel.figure.plan = Some(cell);
            let (name, when) = (move_name(game, cell), distance(plies));
            panel.notes.push(format!("{winner} threatens {name}, which would win{when}."));
        }
        Threat::Unseen => {}
    }
    if siege.is_cut() {
        let line = phrases::line(game, loser, &siege.line);
        let example = if line.is_empty() { line } else { format!(", as in {line}") };
        panel.notes.push(format!("Cut here: {winner} wins against every defence{example}."));
    }
    for (index, Defence { group, plies, next }) in siege.defences.iter().enumerate() {
        panel.answers.extend(group.exchanges());
        let condition = condition(game, loser, group, Place::of(index, siege.defences.len()));
        let answer = move_name(game, group.answer);
        panel.children.push(if next.position.is_over() {
            remark(position, group, format!("{condition}, {winner} wins at once with {answer}."))
        } else {
            let when = distance(*plies);
            let title = format!("{condition}, {winner} wins{when} with {answer}.");
            introduced(siege_panel(title, &[group.moves[0], group.answer], next), group)
        });
    }
    panel
}

fn hold_panel(title: String, moves: Vec<Cell>, hold: &Hold) -> Panel {
    let Hold { attacker, position, .. } = hold;
    let (game, defender) = (position.game(), attacker.opponent());
    let mut panel = Panel::new(title, Figure::new(position.clone(), moves));
    match &hold.shield {
        Some(shield) => return shielded(panel, shield, *attacker),
        None if hold.tries.is_empty() => {
            panel.notes.push("The search has shown it, but found no short reason.".into());
        }
        None => panel.notes.push(format!("{defender} has an answer to every move.")),
    }
    for (index, Try { group, next, backfires }) in hold.tries.iter().enumerate() {
        panel.answers.extend(group.exchanges());
        let condition = condition(game, *attacker, group, Place::of(index, hold.tries.len()));
        let result = if *backfires { "even wins" } else { "holds" };
        let title =
            format!("{condition}, {defender} {result} with {}.", move_name(game, group.answer));
        panel.children.push(match next.is_cut() {
            true => remark(position, group, title),
            false => introduced(hold_panel(title, vec![group.moves[0], group.answer], next), group),
        });
    }
    panel
}

fn shielded(mut panel: Panel, shield: &Shield, attacker: Player) -> Panel {
    let defender = attacker.opponent();
    panel.notes.push(match shield {
        Shield::Blocked => format!("No line is left that {attacker} could win with."),
        Shield::Pairs(pairs) => {
            panel.figure.pairs.clone_from(pairs);
            if panel.figure.position.turn() == attacker {
                panel
                    .answers
                    .extend(pairs.iter().flat_map(|&[one, other]| [[one, other], [other, one]]));
            }
            format!(
                "Every line that {attacker} could win with holds a whole pair, and {defender} \
                 answers a move in a pair with its other cell."
            )
        }
        Shield::FollowUp(cells) => {
            panel.figure.claimed.clone_from(cells);
            let position = &panel.figure.position;
            let has_odd = position.legal_moves().any(|cell| cell.row.is_multiple_of(2));
            let odd = ", or in another column with an odd number of empty cells if that has one";
            format!(
                "{defender} answers each move on top of it{}. So {defender} gets the marked cells, \
                 and every line that {attacker} could win with holds one.",
                if has_odd { odd } else { "" }
            )
        }
    });
    panel
}

/// A panel whose board would add nothing to its title.
fn remark(position: &Position, group: &Group, title: String) -> Panel {
    let notes = Vec::from_iter(phrases::mirrored(position.game(), group));
    let figure = Figure::new(group.played_on(position), vec![group.moves[0], group.answer]);
    Panel { notes, is_remark: true, ..Panel::new(title, figure) }
}

/// Says first which moves the panel stands for.
fn introduced(mut panel: Panel, group: &Group) -> Panel {
    let game = panel.figure.position.game();
    panel
        .notes
        .splice(..0, phrases::shown(game, group).into_iter().chain(phrases::mirrored(game, group)));
    panel
}
