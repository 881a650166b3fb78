//! A trace in words: as lines of text, and as panels.

use std::fmt::{self, Formatter};

use forcewin::Reason;

use super::node::Node;
use super::search::{LOSS, Value, WIN};
use super::{Cost, Trace};
use crate::picture::text::twigs;
use crate::picture::{Branch, Figure, Panel};
use crate::report::{counted, grouped};

/// More cut moves than this share one panel.
const MOST_CUT_PANELS: usize = 2;

impl Node {
    /// The move that led here.
    pub fn name(&self) -> String {
        let (game, player) = (self.position.game(), self.position.turn().opponent());
        self.cell.map_or("start".into(), |cell| format!("{player} {}", game.move_name(cell)))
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
        let names: Vec<String> =
            self.cut.iter().map(|&cell| self.position.game().move_name(cell)).collect();
        names.join(", ")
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
        let figure = Figure::new(self.position.clone(), Vec::from_iter(self.cell));
        let mut panel = Panel::new(format!("{}: {}", self.name(), self.role()), figure);
        panel.notes = vec![self.window_text(), format!("value {}", self.value_text())];
        panel.notes.extend(self.hidden_text());
        panel.children = self.children.iter().map(Self::panel).collect();
        if let Some(chosen) = self.chosen() {
            panel.children[chosen].branch = Branch::Chosen;
        }
        let Some(reason) = self.cut_reason() else { return panel };
        let comparison = reason.split(',').next().unwrap_or_default();
        let is_shared = self.cut.len() > MOST_CUT_PANELS;
        for cells in self.cut.chunks(if is_shared { self.cut.len() } else { 1 }) {
            let (title, position) = match self.position.play(cells[0]) {
                Ok(next) if !is_shared => {
                    (format!("{} {}", self.position.turn(), next.game().move_name(cells[0])), next)
                }
                _ => (format!("{} moves", cells.len()), self.position.clone()),
            };
            let cut = Panel::new(title, Figure::new(position, cells.to_vec()));
            panel.children.push(Panel {
                branch: Branch::Cut,
                notes: vec![format!("cut: {comparison}")],
                ..cut
            });
        }
        panel
    }

    fn write(
        &self,
        f: &mut Formatter<'_>,
        [first, rest]: [&str; 2],
        is_chosen: bool,
    ) -> fmt::Result {
        let (name, role, window) = (self.name(), self.role(), self.window_text());
        write!(f, "{first}{name}  {role}  {window}  value {}", self.value_text())?;
        let chosen = is_chosen.then(|| "chosen".to_owned());
        let remarks: Vec<String> = chosen.into_iter().chain(self.hidden_text()).collect();
        match remarks.is_empty() {
            true => writeln!(f)?,
            false => writeln!(f, "  ({})", remarks.join(", "))?,
        }
        for (index, child) in self.children.iter().enumerate() {
            let is_last = index + 1 == self.children.len() && self.cut.is_empty();
            let [first, rest] = twigs(is_last).map(|twig| rest.to_owned() + twig);
            child.write(f, [&first, &rest], self.chosen() == Some(index))?;
        }
        match self.cut_reason() {
            Some(reason) => {
                writeln!(f, "{rest}{}cut {}: {reason}", twigs(true)[0], self.cut_names())
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, ["", ""], false)
    }
}

impl Trace {
    /// How to read the tree, or why there is none.
    pub fn key(&self) -> String {
        let Ok(root) = &self.root else {
            return "Alpha-beta did not finish, so there is no trace. It suits positions with about \
                    twelve empty cells or fewer."
                .into();
        };
        let (max, min) = (root.position.turn(), root.position.turn().opponent());
        let cut = self.cut_at.map(|plies| format!(" The tree is shown to depth {plies}."));
        format!(
            "{max} maximises and {min} minimises: +1 is a win for {max}, 0 a draw, -1 a win for {min}. \
             On entering a node, {max} is sure of α and {min} of β.{}",
            cut.unwrap_or_default()
        )
    }
}

impl Cost {
    /// The number of nodes, which is only a bound if the search was stopped.
    pub fn text(&self) -> String {
        let nodes = grouped(self.nodes);
        match self.stopped {
            None => nodes,
            Some(Reason::Nodes) => format!("more than {nodes}"),
            Some(reason) => format!("more than {nodes} ({reason})"),
        }
    }
}

fn signed(value: Value) -> String {
    if value == 0 { "0".into() } else { format!("{value:+}") }
}
