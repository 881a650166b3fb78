//! Samples from the outline of a long run: the wins that the search did not find by itself.

use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use forcewin::internal::{Model, Stones, evaluator};
use forcewin_run::{Choice, Outline};

use super::Start;
use super::games::TABLE_BYTES;
use super::sample::{EXTENSION, Sample, Target};
use crate::{Result, read, write};

/// Choices that follow one another have much in common, so those of one file share their tables.
const CHOICES_IN_A_FILE: usize = 200;

/// Keep samples of the winning moves in an outline. A second run goes on where the first stopped
#[derive(clap::Args)]
pub struct Args {
    /// An outline of a win that `forcewin verify` has passed, as plain text
    outline: PathBuf,
    /// The folder for the samples
    folder: PathBuf,
    /// The most nodes for finding one of its wins again
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    #[command(flatten)]
    start: Start,
}

pub fn run(args: &Args) -> Result<()> {
    let (name, text) = (args.outline.display(), read(&args.outline)?);
    let outline = Outline::read(&mut &text[..], usize::MAX)
        .map_err(|_| format!("{name} is no outline; `forcewin verify` says why"))?;
    let (game, models) = (outline.position().game(), args.start.weights()?.models());
    if outline.winner().and_then(|winner| Model::number(game, winner)).is_none() {
        return Err(format!("{name} is of no win in a game that the model knows").into());
    }
    fs::create_dir_all(&args.folder)?;
    let choices = Vec::from_iter(outline.choices());
    let files = Vec::from_iter(choices.chunks(CHOICES_IN_A_FILE));
    let make_file = |number: usize| {
        let path = args.folder.join(format!("{:08x}-{number}.{EXTENSION}", crc32fast::hash(&text)));
        if path.exists() {
            return Ok(());
        }
        let mut evaluator = evaluator(game, models.of(game), TABLE_BYTES).ok_or("out of memory")?;
        let mut samples = Vec::new();
        evaluator.take_notes();
        for Choice { before, mv } in files[number] {
            let stones = Stones::of(before);
            let mut teach = |target| {
                samples.push(Sample::new(game, stones, target).with_move(game.index(*mv)));
            };
            // Where the search has a win of its own, its notes teach that.
            if let (None, nodes) = evaluator.win(&stones, args.nodes) {
                teach(Target::MoreWork((nodes as f32).ln_1p()));
                teach(Target::Chance(1.0));
            }
        }
        let random = &mut Rng::with_seed(number as u64);
        samples.extend(Sample::of_notes(game, evaluator.take_notes(), random));
        write(&path, bytemuck::cast_slice(&samples))
    };
    args.start.threads.each(files.len(), make_file).map(drop)
}
