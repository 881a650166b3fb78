//! The `forcewin` command: arguments, files, the terminal and HTTP.
//!
//! It is a library only so that the Python package can carry it and write files as it does, and is no public interface.

mod arguments;
mod batch;
mod books;
mod commands;
mod destination;
mod drafts;
mod exit;
mod folders;
mod input;
mod interrupt;
mod kind;
mod limits;
mod options;
mod output;
mod progress;
mod report;
mod source;
mod variations;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    advise, bench, book, completions, defend, engine, explain, generate, judge, review, serve,
    solve, stress, verify,
};
pub use drafts::abandon as abandon_outputs;
pub use kind::Kind;
pub use output::Output;

const EXAMPLES: &str = "\
Examples:
  forcewin solve o.../.ox./.xxx/xooo       Find the winning moves on a 4x4 board
  forcewin solve --game 4,3,3 empty        Solve a whole game
  forcewin advise --game renju h8i9i8      Rank the moves where nothing is proved
  forcewin explain .o./.x./...             See why the winning move wins
  forcewin defend --ply 30 game.psq        See what is threatened, and what stops it
  forcewin serve                           Play and explore on a board in the browser
  forcewin verify draw.proof               Check a proof that solve --proof wrote
  forcewin review game.psq                 Show the wins that a game found and missed
  forcewin judge samples/contest.in        Answer the contest problem
  forcewin solve --help                    See every way to write a position

Exit codes:
  0 answered, 1 a check failed, 2 bad input or usage, 3 a limit was reached, 130 interrupted";

/// An exact solver for tic-tac-toe, Connect Four, Gomoku and every other k-in-a-row game
#[derive(Parser)]
#[command(name = "forcewin", bin_name = "forcewin", version, after_help = EXAMPLES)]
#[command(max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Advise(advise::Args),
    Explain(explain::Args),
    Defend(defend::Args),
    Serve(serve::Args),
    Verify(verify::Args),
    Review(review::Args),
    Engine(engine::Args),
    Judge(judge::Args),
    Generate(generate::Args),
    Stress(stress::Args),
    Book(book::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the command with these arguments, the first of which is its own name, and gives its exit
/// code. It may end the process instead, as it does after Ctrl-C.
pub fn run(mut arguments: Vec<OsString>) -> u8 {
    if engine::is_meant_by(&arguments) {
        arguments.insert(1, "engine".into());
    }
    interrupt::survive_file_size_limit();
    forcewin::internal::spare_address_space();
    let result = match arguments::parse::<Cli>(arguments).command {
        Command::Solve(args) => solve::run(args),
        Command::Advise(args) => advise::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Defend(args) => defend::run(args),
        Command::Engine(args) => engine::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Review(args) => review::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Book(args) => book::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    // The thread that holds an output is not waited for.
    drafts::abandon();
    progress::rest();
    result.unwrap_or_else(exit::report_failure).code()
}
