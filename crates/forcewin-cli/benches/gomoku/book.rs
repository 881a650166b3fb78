//! Whether Black keeps his proved win from the empty board, at one second a move.
//!
//! Black's tables are emptied before each of his moves.

use std::time::{Duration, Instant};

use fastrand::Rng;
use forcewin::{Game, Outcome, Player, Position, Question, Solver};
use forcewin_analysis::play::Effort;

use crate::Result;
use crate::opponents::{best_try, near_move};

const BLACK: Effort = Effort::of(Duration::from_secs(1));

pub fn run(game: Game, games: u64, seed: u64) -> Result<()> {
    let random = &mut Rng::with_seed(seed);
    for (opponent, thinks) in [("random near moves", false), ("the best try", true)] {
        let mut tally = Tally::default();
        (0..games).try_for_each(|_| tally.play(game, thinks, random))?;
        let Tally { won, moves, proved, most_nodes, longest } = tally;
        println!(
            "{game} against {opponent}: {won} of {games} won, {proved} of {moves} moves proved; \
                 the hardest win took {most_nodes} nodes, the longest move {longest:.0?}"
        );
    }
    Ok(())
}

#[derive(Default)]
struct Tally {
    won: u64,
    moves: u64,
    proved: u64,
    most_nodes: u64,
    longest: Duration,
}

impl Tally {
    /// A White who `thinks` has no book, which would only tell him that he has lost. He starts with
    /// a random move or two, and has a random number of nodes, so that the games differ.
    fn play(&mut self, game: Game, thinks: bool, random: &mut Rng) -> Result<()> {
        let (mut position, opening) = (Position::new(game), random.usize(..5));
        let white = Effort { most_nodes: Some(random.u64(2000..50_000)), ..BLACK };
        let [mut ours, mut theirs] = [Solver::new(), Solver::new().book(None)];
        while !position.is_over() {
            let cell = if position.turn() == Player::X {
                ours.forget();
                let started = Instant::now();
                let choice = best_try(&mut ours, &position, BLACK);
                self.longest = self.longest.max(started.elapsed());
                ours.forget();
                let nodes = ours.solve(&position, &Question::new().time(BLACK.time)).nodes;
                self.most_nodes = self.most_nodes.max(nodes);
                self.moves += 1;
                match choice.outcome {
                    Outcome::Win => self.proved += 1,
                    _ => println!("not proved: {position:?}"),
                }
                choice.mv
            } else if thinks && position.stone_count() > opening {
                best_try(&mut theirs, &position, white).mv
            } else {
                near_move(&position, random).into()
            };
            position = position.play(cell)?;
        }
        self.won += u64::from(position.winner() == Some(Player::X));
        Ok(())
    }
}
