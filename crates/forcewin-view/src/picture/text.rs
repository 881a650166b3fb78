//! Panels as text: each board with its notes beside or below it, and its children indented.

use std::fmt::Write;

use forcewin::Cell;

use super::{Figure, GLUE, Panel};
use crate::diagram::{Diagram, FORBIDDEN, Palette};

const WIDTH: usize = 100;

/// Text is never folded to fewer characters than this, however deep it stands.
const NARROWEST: usize = 44;

/// The tree, and then what its marks mean.
pub fn render(panel: &Panel, palette: &Palette) -> String {
    let mut text = String::new();
    write_panel(&mut text, panel, ["", ""], palette);
    if let Some(legend) = panel.legend(["Capitals are", "*", "Equal numbers are", FORBIDDEN]) {
        text += &format!("\n{}\n", textwrap::fill(&legend, WIDTH));
    }
    text.replace(GLUE, " ")
}

/// `first` goes before the panel's first line, and `rest` before each of its other lines.
fn write_panel(text: &mut String, panel: &Panel, [first, rest]: [&str; 2], palette: &Palette) {
    let width = WIDTH.saturating_sub(rest.chars().count()).max(NARROWEST);
    let (mut lines, bold) = (Vec::new(), palette.verdict);
    if panel.is_remark {
        let words = [std::slice::from_ref(&panel.title), &panel.notes].concat().join(" ");
        lines.extend(textwrap::wrap(&words, width).into_iter().map(String::from));
    } else {
        let title = textwrap::wrap(&panel.title, width);
        lines.extend(title.iter().map(|line| format!("{bold}{line}{bold:#}")));
        lines.extend(board_and_notes(panel, width, palette));
    }
    for (index, line) in lines.iter().enumerate() {
        let _ = writeln!(text, "{}{line}", if index == 0 { first } else { rest });
    }
    let mut follows_board = !panel.is_remark;
    for (index, child) in panel.children.iter().enumerate() {
        if follows_board || !child.is_remark {
            let _ = writeln!(text, "{rest}│");
        }
        follows_board = !child.is_remark;
        let [first, rest] =
            twigs(index + 1 == panel.children.len()).map(|twig| rest.to_owned() + twig);
        write_panel(text, child, [&first, &rest], palette);
    }
}

/// What goes before a child's first line, and before its others.
pub fn twigs(is_last: bool) -> [&'static str; 2] {
    if is_last { ["└─ ", "   "] } else { ["├─ ", "│  "] }
}

fn board_and_notes(panel: &Panel, width: usize, palette: &Palette) -> Vec<String> {
    let Figure { position, .. } = &panel.figure;
    let diagram = Diagram { position, labels: &labels(&panel.figure), palette }.to_string();
    let mut lines: Vec<String> = diagram.lines().map(String::from).collect();
    let margin = textwrap::core::display_width(&lines[0]) + 4;
    let is_beside = width >= margin + NARROWEST;
    let room = if is_beside { width - margin } else { width };
    for (index, note) in panel.notes.iter().flat_map(|note| textwrap::wrap(note, room)).enumerate()
    {
        match lines.get_mut(index) {
            _ if !is_beside => lines.push(note.into()),
            Some(line) => *line += &format!("    {note}"),
            None => lines.push(format!("{:margin$}{note}", "")),
        }
    }
    lines
}

fn labels(figure: &Figure) -> Vec<(Cell, String)> {
    let capital =
        |&cell: &Cell| Some((cell, figure.position.stone(cell)?.to_string().to_uppercase()));
    let mut labels: Vec<_> = figure.moves.iter().filter_map(capital).collect();
    for (cells, mark) in
        [(figure.plan.as_slice(), "!"), (&figure.threats, "*"), (&figure.claimed, "+")]
    {
        labels.extend(cells.iter().map(|&cell| (cell, mark.to_owned())));
    }
    for (pair, number) in figure.pairs.iter().zip(1..) {
        labels.extend(pair.map(|cell| (cell, format!("{number}"))));
    }
    labels
}
