//! An explanation as panels, each with a board and a few sentences.

use forcewin::{Cell, Outcome, Player, Position};

use super::group::Group;
use super::hold::{Hold, Try};
use super::phrases::{self, Place, condition, distance, list};
use super::shield::Shield;
use super::siege::{Defence, Siege, Threat};
use super::{Explanation, Story, lines};
use crate::picture::{Figure, Panel};
use crate::report::{counted, move_name};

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
        fn is_whole(siege: &Siege) -> bool {
            !siege.is_cut() && siege.defences.iter().all(|defence| is_whole(&defence.next))
        }
        let Story::Win { siege, levels, .. } = &self.story else { return None };
        let (turns, loser) = (counted(*levels, "turn", "turns"), siege.position.turn());
        (!is_whole(siege))
            .then(|| format!("The tree is cut at depth {levels}, after {turns} of {loser}."))
    }

    pub fn panel(&self) -> Panel {
        let title = self.headline();
        match &self.story {
            Story::Win { moves, siege, .. } => siege_panel(title, moves, siege),
            Story::Nothing => Panel::new(title, self.subject()),
            Story::Draw(holds) => Panel {
                children: holds.iter().map(hold_panel).collect(),
                ..Panel::new(title, self.subject())
            },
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
    for (index, Defence { group, next }) in siege.defences.iter().enumerate() {
        panel.answers.extend(group.exchanges());
        let condition = condition(game, loser, group, Place::of(index, siege.defences.len()));
        let answer = move_name(game, group.answer);
        panel.children.push(if next.position.is_over() {
            remark(position, group, format!("{condition}, {winner} wins at once with {answer}."))
        } else {
            let when = distance(next.plies.map(|plies| plies + 1));
            let title = format!("{condition}, {winner} wins{when} with {answer}.");
            introduced(siege_panel(title, &[group.moves[0], group.answer], next), group)
        });
    }
    panel
}

fn hold_panel(hold: &Hold) -> Panel {
    let Hold { attacker, position, .. } = hold;
    let (game, defender) = (position.game(), attacker.opponent());
    let title = match hold.first {
        Some(cell) => {
            format!("{attacker} cannot win once {defender} plays {}.", move_name(game, cell))
        }
        None => format!("{attacker} cannot win."),
    };
    let mut panel = Panel::new(title, Figure::new(position.clone(), Vec::from_iter(hold.first)));
    match &hold.shield {
        Some(shield) => return shielded(panel, shield, *attacker),
        None if hold.tries.is_empty() => {
            panel.notes.push("The search has shown it, but found no short reason.".into());
        }
        None => panel.notes.push(format!("{defender} has an answer to every move.")),
    }
    for (index, Try { group, shield, backfires }) in hold.tries.iter().enumerate() {
        panel.answers.extend(group.exchanges());
        let condition = condition(game, *attacker, group, Place::of(index, hold.tries.len()));
        let result = if *backfires { "even wins" } else { "holds" };
        let title =
            format!("{condition}, {defender} {result} with {}.", move_name(game, group.answer));
        panel.children.push(match shield {
            Some(shield) => {
                let tried = Panel::new(title, exchange(position, group));
                introduced(shielded(tried, shield, *attacker), group)
            }
            None => remark(position, group, title),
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
            panel
                .answers
                .extend(pairs.iter().flat_map(|&[one, other]| [[one, other], [other, one]]));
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

fn exchange(position: &Position, group: &Group) -> Figure {
    Figure::new(group.played_on(position), vec![group.moves[0], group.answer])
}

/// A panel whose board would add nothing to its title.
fn remark(position: &Position, group: &Group, title: String) -> Panel {
    let notes = Vec::from_iter(phrases::mirrored(position.game(), group));
    Panel { notes, is_remark: true, ..Panel::new(title, exchange(position, group)) }
}

/// Says first which moves the panel stands for.
fn introduced(mut panel: Panel, group: &Group) -> Panel {
    let game = panel.figure.position.game();
    panel
        .notes
        .splice(..0, phrases::shown(game, group).into_iter().chain(phrases::mirrored(game, group)));
    panel
}
