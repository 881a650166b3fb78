//! Games of the tree search against itself, from which the player's weights learn.
//!
//! As in AlphaZero (Silver et al., 2018), the model learns to foresee what its own tree search finds.

use std::path::PathBuf;

use fastrand::Rng;
use forcewin::internal::{Evaluator, Model};
use forcewin::{Game, Move, Player, Position};
use forcewin_analysis::play::mcts::{Mcts, Opinion};

use crate::openings::{any_game, opening};
use crate::sample::Sample;
use crate::{Result, SampleFolder, Searcher, read_model};

const GAMES_IN_A_FILE: usize = 10;
/// A longer game counts as a draw.
const LONGEST_GAME: usize = 110;
/// A position off the game's line is a sample too, if it has had one of so many parts of the looks.
const BY_THE_WAY: u32 = 20;
/// How much of a position's target comes from the next one's, and so in the end from the result.
const HINDSIGHT: f32 = 0.8;

/// Make samples for the player's weights. A second run goes on where the first stopped
#[derive(clap::Args)]
pub struct Practice {
    #[command(flatten)]
    output: SampleFolder,
    /// The positions that a player looks at for one move
    #[arg(long, default_value_t = 500)]
    looks: u32,
    #[command(flatten)]
    searcher: Searcher,
}

/// Play --weights against other weights, each opening with both colours
#[derive(clap::Args)]
pub struct Duel {
    /// The other weights
    rival: PathBuf,
    #[arg(long, default_value_t = 100)]
    openings: usize,
    /// The positions that a player looks at for one move
    #[arg(long, default_value_t = 500)]
    looks: u32,
    #[command(flatten)]
    searcher: Searcher,
}

pub fn practise(Practice { output, looks, searcher }: &Practice) -> Result<()> {
    let model = searcher.model()?;
    output.fill(searcher, GAMES_IN_A_FILE, Sample::EXTENSION, |random, _| {
        let mut samples = Vec::new();
        for _ in 0..GAMES_IN_A_FILE {
            let is_renju = random.u8(..5) == 0;
            let game = any_game(random, is_renju);
            let evaluator = &mut evaluator_of(model.as_ref(), game)?;
            let start = even_opening(evaluator, game, random);
            samples.extend(
                learn_from_a_game(evaluator, start, *looks, random).iter().map(Sample::of_play),
            );
        }
        Ok(Sample::file(&samples))
    })
}

pub fn duel(Duel { rival, openings, looks, searcher }: &Duel) -> Result<()> {
    let (model, rival) = (searcher.model()?, read_model(rival)?);
    let points = searcher.each(2 * openings, |number| {
        let (game, ours) = (Game::GOMOKU, [Player::X, Player::O][number % 2]);
        let mut evaluators =
            [evaluator_of(Some(&rival), game)?, evaluator_of(model.as_ref(), game)?];
        let random = &mut Rng::with_seed(number as u64 / 2);
        let mut position = even_opening(&mut evaluators[0], game, random);
        while !position.is_over() && position.stone_count() < 2 * LONGEST_GAME {
            let evaluator = &mut evaluators[usize::from(position.turn() == ours)];
            position = position.play(think(evaluator, &position, *looks).moves()[0])?;
        }
        Ok(position.winner().map_or(1, |winner| 2 * usize::from(winner == ours)))
    })?;
    let [lost, drawn, won] = [0, 1, 2].map(|kind| points.iter().filter(|&&it| it == kind).count());
    let score = 50 * (2 * won + drawn) / points.len().max(1);
    eprintln!("{won} won, {drawn} drawn, {lost} lost: {score}%");
    Ok(())
}

pub fn evaluator_of(model: Option<&Model>, game: Game) -> Result<Evaluator<'_>> {
    let evaluator = model.or(Model::player(game)).and_then(|model| model.evaluator(game));
    Ok(evaluator.ok_or("the model does not know the game")?)
}

pub fn think(evaluator: &mut Evaluator<'_>, position: &Position, looks: u32) -> Mcts {
    let mut tree = Mcts::new(evaluator, position).expect("an opening has stones");
    (1..looks).all(|_| tree.grow(evaluator));
    tree
}

/// The most even of a few openings, since most of them favour the first player.
fn even_opening(evaluator: &mut Evaluator<'_>, game: Game, random: &mut Rng) -> Position {
    let count = random.usize(1..=8);
    let openings = std::iter::repeat_with(|| Position::new(game).after(&opening(game, random)));
    let openings = openings.flatten().filter(|position| !position.is_over()).take(count);
    let lead = |position: &Position| {
        (think(evaluator, position, 40).opinions(u32::MAX)[0].chance - 0.5).abs().to_bits()
    };
    openings.min_by_key(lead).expect("there is at least one")
}

/// What the tree search has thought during a game, corrected by what came of it.
fn learn_from_a_game(
    evaluator: &mut Evaluator<'_>,
    mut position: Position,
    looks: u32,
    random: &mut Rng,
) -> Vec<Opinion> {
    let (mut line, mut others) = (Vec::new(), Vec::new());
    while !position.is_over() && position.stone_count() < LONGEST_GAME {
        let mut opinions =
            think(evaluator, &position, looks).opinions(looks / BY_THE_WAY).into_iter();
        let opinion = opinions.next().expect("the root comes first");
        let mv = choose(&opinion, random);
        let is_off_the_line = |it: &Opinion| {
            mv.cell().and_then(|cell| it.position.stone(cell)) != Some(position.turn())
        };
        others.extend(opinions.filter(|it| !it.position.is_over()).filter(is_off_the_line));
        position = position.play(mv).expect("the tree search gives legal moves");
        line.push((mv == opinion.moves[0].0, opinion));
    }
    let mut later: f32 = if position.winner().is_some() { 0.0 } else { 0.5 };
    for (was_followed, opinion) in line.iter_mut().rev() {
        if *was_followed {
            opinion.chance += HINDSIGHT * (1.0 - later - opinion.chance);
        }
        later = opinion.chance;
    }
    others.extend(line.into_iter().map(|(_, opinion)| opinion));
    // A forced move teaches nothing, and the model is never asked about it.
    others.retain(|opinion| opinion.moves.len() > 1);
    others
}

/// The best move, or now and then one by its share of the visits.
fn choose(Opinion { moves, position, .. }: &Opinion, random: &mut Rng) -> Move {
    let odds = if position.stone_count() < 12 { 2 } else { 6 };
    let visits = moves.iter().map(|&(_, visits)| visits).sum::<u32>();
    let mut left = if random.u8(..odds) == 0 { random.u32(..visits.max(1)) } else { 0 };
    let is_drawn = |&&(_, visits): &&(Move, u32)| {
        let is_drawn = left < visits;
        left = left.saturating_sub(visits);
        is_drawn
    };
    moves.iter().find(is_drawn).unwrap_or(&moves[0]).0
}
