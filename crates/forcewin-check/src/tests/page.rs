//! The worked examples in the specification are what the checker yields, and its lemmas exist.

use std::fs;

use super::trial::Trial;
use super::{Cells, Stones, stones};
use crate::zone::Zone;

const PAGE: &str = include_str!("../../../../docs/proof-format.md");
const RENJU_PAGE: &str = include_str!("../../../../docs/proof-format-renju.md");

/// The section under `heading`, and the game, the stones and the step of its valid proof.
fn example(heading: &str) -> (&'static str, Trial, Stones, &'static str) {
    let section = PAGE.split("\n#").find(|section| section.contains(heading)).unwrap();
    let proof = section.split("```").nth(1).unwrap().strip_prefix("text\n").unwrap();
    let claim = crate::check(proof.as_bytes(), 1 << 20).unwrap();
    let step = proof.splitn(7, '\n').last().unwrap();
    (section, Trial::new(claim.game()), stones(claim.board()), step)
}

/// The cells that each set adds to the one before it, as the end of a table's row.
fn row(trial: &Trial, zone: Zone<1>) -> String {
    let sets = zone.sets();
    let entry = |(set, before): (Cells, Cells)| match trial.names(set - before) {
        _ if set == trial.truth.all_cells => " the rest |".into(),
        names if names.is_empty() => " |".into(),
        names => format!(" {names} |"),
    };
    sets.into_iter().zip([Cells::NONE, sets[0], sets[1], sets[2]]).map(entry).collect()
}

#[test]
fn the_worked_zone() {
    let (section, trial, at, step) = example("A worked zone");
    let turn = |at, turn| trial.check(turn, |part| part.turn(&mut part.position(at)));
    let (after_pass, after_a1) = (turn(at, "a1 over"), turn([at[0], at[1].with(0)], "e1 over"));
    let after_pass = after_pass.unwrap();
    let branch = trial.check(step, |part| part.step(&part.position(at)));
    for (what, zone) in [
        ("The turn `a1 over`", after_pass),
        ("`else a1`, which tightens it", after_pass.tightened(trial.truth.all_cells)),
        ("The turn `e1 over`", after_a1.unwrap()),
        ("The branch", branch.unwrap()),
    ] {
        let row = format!("| {what} |{}\n", row(&trial, zone));
        assert!(section.contains(&row), "the page lacks {row}");
    }
}

#[test]
fn the_worked_guard() {
    let (section, trial, at, step) = example("A worked guard");
    let guard = step.strip_prefix("guard").unwrap();
    let needs = trial.check(guard, |part| part.guard(&mut trial.maker_breaker(at))).unwrap();
    let yields = format!("Z = {} and U = {}.", trial.names(needs.zone), trial.names(needs.used));
    assert!(section.contains(&yields), "the page lacks {yields}");
}

#[test]
fn each_lemma_that_is_named_is_in_its_file() {
    for page in [PAGE, RENJU_PAGE] {
        let link = |text: &'static str| {
            let (name, rest) = text.split_once('`')?;
            Some((name, rest.strip_prefix("][")?.split_once(']')?.0))
        };
        let links: Vec<_> = page.split("[`").filter_map(link).collect();
        assert!(links.len() >= 10, "the page names only {links:?}");
        for (name, file) in links {
            let path = format!("lean/Forcewin/Lemmas/{file}.lean");
            assert!(page.contains(&format!("\n[{file}]: ../{path}\n")), "{file} has no link");
            let lemmas = fs::read_to_string(format!("../../{path}")).unwrap();
            let has = |kind| lemmas.contains(&format!("\n{kind} {name} "));
            assert!(has("theorem") || has("structure"), "{path} lacks {name}");
        }
    }
}
