//! A trace in words: as lines of text, and as panels.

use std::ops::Deref;

use forcewin::{Position, Reason};
use forcewin_analysis::trace::{Cost, LOSS, Node, Trace, Value, WIN};
use itertools::Itertools;

use crate::diagram::{Diagram, Palette};
use crate::picture::svg::{Scale, Slide};
use crate::picture::text::twigs;
use crate::picture::{Branch, Panel};
use crate::words::{counted, grouped, heading};

/// More cut moves than this share one panel.
const MOST_CUT_PANELS: usize = 2;

pub fn text(position: &Position, trace: &Trace, palette: &Palette) -> String {
    let (heading, diagram) = (heading(position), Diagram { position, labels: &[], palette });
    let key = textwrap::fill(&key(trace), 100);
    let tree =
        trace.root.as_ref().map_or(String::new(), |root| Worded(root).text(["", ""], false) + "\n");
    let mut text = format!("{heading}\n{diagram}\n{key}\n\n{tree}Nodes searched:\n");
    let widest = trace.costs.iter().map(|cost| nodes(cost).len()).max().unwrap_or(0);
    for cost in &trace.costs {
        text += &format!("  {:<24} {:>widest$}\n", cost.method, nodes(cost));
    }
    text
}

/// The picture, unless alpha-beta did not finish.
pub fn svg(trace: &Trace) -> Option<String> {
    let root = trace.root.as_ref().ok()?;
    let costs = trace.costs.each_ref().map(|cost| format!("{} {}", cost.method, nodes(cost)));
    let branches =
        "A thick branch supplies its parent's value. A grey one is cut, and never searched.";
    let footer = &[key(trace), branches.into(), format!("Nodes: {}.", costs.join("; "))];
    let (heading, panel) = (&heading(&root.position), &Worded(root).panel());
    Some(Slide { heading, panel, footer, scale: Scale::COMPACT }.to_string())
}

/// A node, with the words for each of its parts.
pub(crate) struct Worded<'a>(pub &'a Node);

impl Deref for Worded<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.0
    }
}

impl Worded<'_> {
    /// The move that led here.
    pub fn name(&self) -> String {
        let (game, player) = (self.position.game(), self.position.turn().opponent());
        self.mv.map_or("start".into(), |mv| format!("{player} {}", game.move_name(mv)))
    }

    /// Whose level this is, or how the game has ended.
    pub fn role(&self) -> String {
        match self.position.winner() {
            Some(winner) => format!("{winner} has won"),
            None if self.position.is_over() => "draw".into(),
            None => if self.is_max { "max" } else { "min" }.into(),
        }
    }

    pub fn window_text(&self) -> String {
        format!("α={} β={}", signed(self.window.alpha), signed(self.window.beta))
    }

    /// `= +1`, or a bound such as `≤ 0`.
    pub fn value_text(&self) -> String {
        match self.bounds {
            (low, high) if low == high => format!("= {}", signed(low)),
            (LOSS, high) => format!("≤ {}", signed(high)),
            (low, _) => format!("≥ {}", signed(low)),
        }
    }

    /// The names of the moves that were cut.
    pub fn cut_names(&self) -> String {
        self.cut.iter().map(|&mv| self.position.game().move_name(mv)).join(", ")
    }

    /// Why the search stopped short here, if it did.
    pub fn cut_reason(&self) -> Option<String> {
        let last = self.children.last().filter(|_| !self.cut.is_empty())?;
        let (mover, other) = (self.position.turn(), self.position.turn().opponent());
        let (value, best, relation, edge) = match self.is_max {
            true => (last.bounds.0, WIN, "≥ β", self.window.beta),
            false => (last.bounds.1, LOSS, "≤ α", self.window.alpha),
        };
        let why = match value == best {
            true => format!("{mover} has a win, and nothing beats that"),
            false => {
                format!("{other} is sure of {} elsewhere, and can get no better here", signed(edge))
            }
        };
        Some(format!("{} {relation}, so {why}", signed(value)))
    }

    fn hidden_text(&self) -> Option<String> {
        (self.hidden > 0)
            .then(|| format!("{} below", counted(self.hidden as usize, "node", "nodes")))
    }

    pub fn panel(&self) -> Panel {
        let title = format!("{}: {}", self.name(), self.role());
        let mut panel = Panel::new(title, &self.position, self.mv.as_slice());
        panel.notes = vec![self.window_text(), format!("value {}", self.value_text())];
        panel.notes.extend(self.hidden_text());
        panel.children = self.children.iter().map(|child| Worded(child).panel()).collect();
        if let Some(chosen) = self.chosen() {
            panel.children[chosen].branch = Branch::Chosen;
        }
        let Some(reason) = self.cut_reason() else { return panel };
        let comparison = reason.split(',').next().unwrap_or_default();
        let is_shared = self.cut.len() > MOST_CUT_PANELS;
        for moves in self.cut.chunks(if is_shared { self.cut.len() } else { 1 }) {
            let (title, position) = match self.position.play(moves[0]) {
                Ok(next) if !is_shared => {
                    (format!("{} {}", self.position.turn(), next.game().move_name(moves[0])), next)
                }
                _ => (format!("{} moves", moves.len()), self.position.clone()),
            };
            let (cut, notes) =
                (Panel::new(title, &position, moves), vec![format!("cut: {comparison}")]);
            panel.children.push(Panel { branch: Branch::Cut, notes, ..cut });
        }
        panel
    }

    /// This node and all below it. `first` goes before its own line, and `rest` before the others.
    fn text(&self, [first, rest]: [&str; 2], is_chosen: bool) -> String {
        let (name, role, window) = (self.name(), self.role(), self.window_text());
        let mut text = format!("{first}{name}  {role}  {window}  value {}", self.value_text());
        let chosen = is_chosen.then(|| "chosen".to_owned());
        let remarks = chosen.into_iter().chain(self.hidden_text()).join(", ");
        text += &if remarks.is_empty() { "\n".into() } else { format!("  ({remarks})\n") };
        for (index, child) in self.children.iter().enumerate() {
            let is_last = index + 1 == self.children.len() && self.cut.is_empty();
            let [first, rest] = twigs(is_last).map(|twig| rest.to_owned() + twig);
            text += &Worded(child).text([&first, &rest], self.chosen() == Some(index));
        }
        if let Some(reason) = self.cut_reason() {
            text += &format!("{rest}{}cut {}: {reason}\n", twigs(true)[0], self.cut_names());
        }
        text
    }
}

/// How to read the tree, or why there is none.
pub(crate) fn key(trace: &Trace) -> String {
    let Ok(root) = &trace.root else {
        return "Alpha-beta did not finish, so there is no trace. It suits positions with about \
                    twelve empty moves or fewer."
            .into();
    };
    let (max, min) = (root.position.turn(), root.position.turn().opponent());
    let cut = trace.cut_at.map(|plies| format!(" The tree is shown to depth {plies}."));
    format!(
        "{max} maximises and {min} minimises: +1 is a win for {max}, 0 a draw, -1 a win for {min}. \
             On entering a node, {max} is sure of α and {min} of β.{}",
        cut.unwrap_or_default()
    )
}

/// The number of nodes, which is only a bound if the search was stopped.
pub(crate) fn nodes(cost: &Cost) -> String {
    let nodes = grouped(cost.nodes);
    match cost.stopped {
        None => nodes,
        Some(Reason::Nodes) => format!("more than {nodes}"),
        Some(reason) => format!("more than {nodes} ({reason})"),
    }
}

fn signed(value: Value) -> String {
    if value == 0 { "0".into() } else { format!("{value:+}") }
}

#[cfg(test)]
mod tests {
    use forcewin::{Game, Solver};
    use forcewin_analysis::sample::sample;
    use forcewin_analysis::trace::Extent;

    use super::*;

    /// Checks each branch below a panel.
    fn check_branches(panel: &Panel) {
        for child in &panel.children {
            match child.branch {
                Branch::Chosen => {
                    assert!(child.notes[1] == panel.notes[1] && child.notes[1].contains('='))
                }
                Branch::Cut => {
                    assert!(child.children.is_empty() && !child.notes.concat().contains("value"))
                }
                Branch::Plain => {}
            }
            check_branches(child);
        }
    }

    #[test]
    fn a_value_is_only_drawn_as_coming_from_a_searched_child_with_that_exact_value() {
        for position in sample(Game::TICTACTOE, 100, 2..=8, 1) {
            let trace = Trace::new(
                &Solver::new(),
                &position,
                Extent::Plies(9, u64::MAX),
                [u64::MAX; 2],
                None,
            );
            check_branches(&Worded(&trace.root.unwrap()).panel());
        }
    }
}
