//! No search by threats beats the default by more than a small factor.

use forcewin::{Outcome, Question, Solver, Threats, notation};

#[test]
fn what_threats_prove_the_default_proves_in_twenty_times_the_nodes_and_50_000() {
    let mut solver = Solver::new().book(None);
    for row in include_str!("../data/missed-by-default.tsv").lines().skip(1) {
        let [game, moves, threats, _] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let position = notation::parse(moves, game.parse().ok(), None).unwrap();
        let threats = if threats == "fukumi" { Threats::Fukumi } else { Threats::Threes };
        solver.forget();
        let restricted = solver.solve(&position, &Question::new().threats(threats).nodes(500_000));
        solver.forget();
        let free = solver.solve(&position, &Question::new().nodes(20 * restricted.nodes + 50_000));
        assert_eq!([restricted.outcome, free.outcome], [Outcome::Win; 2], "{row}");
    }
}
