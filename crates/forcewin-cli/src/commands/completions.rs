//! `forcewin completions`: tab completion for shells.

use std::io;

use clap_complete::Shell;

use crate::exit::Status;
use crate::report;

const EXAMPLES: &str = "\
Examples:
  source <(forcewin completions bash)
  forcewin completions zsh > ~/.zfunc/_forcewin
  forcewin completions fish > ~/.config/fish/completions/forcewin.fish";

/// Print a tab completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> io::Result<Status> {
    // The generator panics if a write fails, so it must not meet a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "forcewin", &mut script);
    report::result(&String::from_utf8_lossy(&script))?;
    Ok(Status::Answered)
}
