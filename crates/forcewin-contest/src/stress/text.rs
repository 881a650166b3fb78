//! The report on a program that has failed.

use forcewin_view::diagram::{Diagram, Palette};
use forcewin_view::words::{self, counted};

use super::diagnose::Diagnosis;
use super::reasons;
use super::run::Crash;
use super::trial::{Fault, Trial};
use crate::case::{self, Case};

/// How much of an input and of the program's output is shown.
const SHOWN_BOARDS: usize = 3;
const SHOWN_LINES: usize = 8;
const SHOWN_CHARACTERS: usize = 160;

pub fn failure(
    trial: &Trial,
    diagnosis: Option<Diagnosis>,
    closing: &str,
    palette: &Palette,
) -> String {
    let fault = trial.fault.as_ref().expect("the trial has failed");
    let bold = palette.verdict;
    let mut parts = vec![format!("{bold}{}{bold:#}\n", headline(trial, fault))];
    let hidden = trial.cases.len().saturating_sub(SHOWN_BOARDS);
    if hidden > 0 {
        parts.push(format!("The input has {} before these.\n", counted(hidden, "board", "boards")));
    }
    let is_shown = |&index: &usize| index >= hidden || *fault == Fault::Wrong(index);
    parts.extend((0..trial.cases.len()).filter(is_shown).map(|index| board(trial, index, palette)));

    match *fault {
        Fault::Wrong(index) => parts.push(reasons::why(&trial.cases[index], trial.replies[index])),
        _ => parts.extend(streams(trial)),
    }
    let closing = diagnosis.map(likely_cause).unwrap_or_default() + closing;
    parts.extend(Some(closing).filter(|closing| !closing.is_empty()));
    parts.join("\n")
}

fn headline(trial: &Trial, fault: &Fault) -> String {
    let boards = counted(trial.cases.len(), "board", "boards");
    let lines = counted(trial.run.out.lines().len(), "line", "lines");
    match *fault {
        Fault::Wrong(_) if trial.cases.len() == 1 => "Wrong answer on this board.".into(),
        Fault::Wrong(index) => {
            format!("Wrong answer on board {} of {}.", index + 1, trial.cases.len())
        }
        Fault::BadLine(index) => format!(
            "Badly formatted line: line {} is neither (row,column) nor #####, without blanks.",
            index + 1
        ),
        Fault::MissingLines => format!("Missing lines: the program wrote {lines} for {boards}."),
        Fault::ExtraLines => format!("Extra lines: the program wrote {lines} for {boards}."),
        Fault::Unread => "Input not read: the program ended without reading standard input.".into(),
        Fault::Crash(Crash::Code(code)) => format!("Crash: the program exited with code {code}."),
        Fault::Crash(Crash::Signal(ref signal)) => {
            format!("Crash: the program was ended by signal {signal}.")
        }
        Fault::TimeOut(limit) => {
            let unread = if trial.run.has_read { "" } else { ", and had not read its input" };
            format!("Time-out: the program was still running after {limit:?} on {boards}{unread}.")
        }
        Fault::EndlessOutput => {
            "Endless output: the program kept writing to standard output.".into()
        }
        Fault::EndlessErrors => {
            "Endless output: the program kept writing to standard error.".into()
        }
    }
}

fn board(trial: &Trial, index: usize, palette: &Palette) -> String {
    let Case { position, answer } = &trial.cases[index];
    let mut text =
        if trial.cases.len() > 1 { format!("Board {}:\n", index + 1) } else { String::new() };
    text += &Diagram { position, labels: &[], palette }.to_string();
    match trial.replies.get(index) {
        Some(&reply) => {
            let [expected, got] = [*answer, reply].map(|reply| reasons::labelled(position, reply));
            text + &format!("Expected: {expected}\nGot:      {got}\n")
        }
        None => text + &format!("Expected: {}\n", case::spelled(*answer)),
    }
}

fn likely_cause(diagnosis: Diagnosis) -> String {
    match diagnosis {
        Diagnosis::Known { mistake, boards, wrong } => format!(
            "Likely mistake: {mistake}.\n\
             That predicts its answers on all {boards} boards checked, {wrong} of them wrong.\n"
        ),
        Diagnosis::KeptState => {
            "Likely mistake: state is kept between boards, for the same board is \
             answered correctly alone.\n\
             Look for a variable that is not reset, a memo whose key does not tell boards apart,\n\
             or a memo that keeps a bound from alpha-beta as if it were the value.\n"
                .into()
        }
        Diagnosis::Unsteady => "The program does not always give the same answers to this input.\n\
             Look for memory that is read before it is set.\n"
            .into(),
    }
}

/// The beginning of standard output and the end of standard error.
fn streams(trial: &Trial) -> Vec<String> {
    let (out, err) = (trial.run.out.lines(), trial.run.err.lines());
    let mut parts = Vec::new();
    if !out.is_empty() {
        let start = match trial.fault {
            Some(Fault::BadLine(index)) if index >= SHOWN_LINES => index,
            Some(Fault::MissingLines) => out.len().saturating_sub(SHOWN_LINES),
            _ => 0,
        };
        let shown = &out[start..out.len().min(start + SHOWN_LINES)];
        let part = if shown.len() < out.len() {
            format!(", from line {}", start + 1)
        } else {
            String::new()
        };
        // The quotes show up blanks at the end of a line.
        let quoted: String = shown.iter().map(|line| format!("  \"{}\"\n", tame(line))).collect();
        parts.push(format!("Its output{part}:\n{quoted}"));
    }
    if !err.is_empty() {
        let tail = &err[err.len().saturating_sub(SHOWN_LINES)..];
        let tail: String =
            tail.iter().map(|line| format!("  {}\n", tame(&line.replace('\t', "  ")))).collect();
        parts.push(format!("The end of its standard error:\n{tail}"));
    }
    parts
}

/// A line of the program's, short and safe for a terminal.
fn tame(line: &str) -> String {
    match line.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => words::plain(&line[..end]) + "...",
        None => words::plain(line),
    }
}
