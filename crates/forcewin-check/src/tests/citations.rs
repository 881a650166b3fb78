//! Each file with a `cite` that the checker accepts is true.

use super::steps::Style;
use super::trial::Trial;
use super::truth::Truth;
use super::{Stones, assert_often_used, without};

/// A whole proof, in which x is the prover.
struct Proof<'a> {
    game: &'a str,
    at: Stones,
    is_provers_turn: bool,
    must_win: bool,
    body: &'a str,
}

impl Proof<'_> {
    fn text(&self, trial: &Trial) -> String {
        let (turn, outcome, goal) = match (self.is_provers_turn, self.must_win) {
            (true, true) => ("x", "win", "wins"),
            (true, false) => ("x", "win-or-draw", "holds"),
            (false, true) => ("o", "loss", "wins"),
            (false, false) => ("o", "draw-or-loss", "holds"),
        };
        let (game, board, body) = (self.game, trial.diagram(self.at), self.body);
        let claim = format!("game {game}\nboard {board}\nturn {turn}\noutcome {outcome}");
        format!("forcewin-proof 2\n{claim}\nx {goal}\n{body}\n")
    }

    fn is_true(&self) -> bool {
        Truth::new(self.game).succeeds(self.at, self.is_provers_turn, self.must_win)
    }
}

fn try_file(trial: &Trial, proofs: &[&Proof]) -> Option<String> {
    let file: String = proofs.iter().map(|proof| proof.text(trial)).collect();
    crate::check(file.as_bytes(), 1 << 20).ok()?;
    assert!(proofs.iter().all(|proof| proof.is_true()), "a claim is false in\n{file}");
    Some(file)
}

/// Proves a random position, and cites it for its images and its neighbours.
fn prove_and_cite(trial: &mut Trial, accepted: &mut Vec<String>) {
    let (game, is_provers_turn) = (&trial.game.clone(), trial.one_in(4));
    let at = if trial.truth.has_gravity && trial.rng.bool() {
        let crowded = trial.position(2);
        trial.full_columns(crowded)
    } else {
        trial.position(6)
    };
    trial.must_win = trial.rng.bool();
    let circle = Proof { game, at, is_provers_turn, must_win: trial.must_win, body: "cite" };
    accepted.extend(try_file(trial, &[&circle]));

    let style = Style { depth: 3, may_cite: false };
    let body = if is_provers_turn { trial.turn(at, style) } else { trial.step(at, style) };
    let Some(body) = &body else { return };
    let cited = Proof { body, ..circle };
    for _ in 0..8 {
        let [mut prover, opponent] =
            if trial.one_in(8) { trial.neighbour(at) } else { trial.image(at) };
        let rests = trial.truth.all_rest([prover, opponent]);
        let is_on_top =
            |&cell: &usize| rests && trial.truth.all_rest([without(prover, cell), opponent]);
        let tops: Vec<_> = prover.members().filter(is_on_top).collect();
        let Some(cell) = trial.rng.choice(tops) else { continue };
        prover.remove(cell);
        let (at, must_win) = ([prover, opponent], trial.must_win || trial.rng.bool());
        let body = &format!("{} cite", trial.name(cell));
        let citing = Proof { game, at, is_provers_turn: true, must_win, body };
        accepted.extend(try_file(trial, &[&citing, &cited]));
    }
    let game = &format!("{game},exact");
    accepted.extend(try_file(trial, &[&cited, &Proof { game, ..cited }]));
}

#[test]
fn citations_are_true() {
    let games = "3,3,3 5,2,3 3,3,3,gravity 4,2,3,gravity 4,3,3,gravity";
    let accepted = Trial::repeat(800, games, prove_and_cite);
    assert_often_used(&accepted, &["cite", "gravity", "wins", "holds"]);
}
