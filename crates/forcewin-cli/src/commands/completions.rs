//! `forcewin completions`: tab completion for shells.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::exit::{Failure, Status};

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

pub fn run(args: Args, mut command: clap::Command) -> Result<Status, Failure> {
    // The generator panics if a write fails, so it must not meet a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "forcewin", &mut script);
    io::stdout().write_all(&script).map_err(Failure::Output)?;
    Ok(Status::Answered)
}
