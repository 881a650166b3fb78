//! Opening a file that the user has named for a result.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use forcewin_run::FOLDER_FILES;
use same_file::Handle;

use crate::exit::Failure;
use crate::kind::Kind;
use crate::output::Output;
use crate::{input, report};

#[derive(clap::Args)]
pub struct ForceArg {
    /// Replace files that exist. Without it, only forcewin's own proofs, outlines, books and pictures are
    #[arg(long)]
    force: bool,
}

/// What decides whether a run may write a file.
pub struct Destinations {
    /// The files that the run reads, with `-` for standard input.
    inputs: Vec<PathBuf>,
    force: bool,
}

impl ForceArg {
    /// For a run that reads these inputs. Those that are no files do not matter.
    pub fn sparing(&self, inputs: impl IntoIterator<Item = OsString>) -> Destinations {
        Destinations { inputs: inputs.into_iter().map(PathBuf::from).collect(), force: self.force }
    }
}

impl Destinations {
    /// Also spares the files of a work folder.
    pub fn and_folder(mut self, folder: Option<&Path>) -> Self {
        self.inputs
            .extend(folder.iter().flat_map(|folder| FOLDER_FILES.map(|name| folder.join(name))));
        self
    }

    /// Opens a file, unless that would destroy an input or something that is not ours to replace.
    pub fn open(&self, path: &Path, kind: Kind) -> Result<Output, Failure> {
        let refuse = |cause: &str| Failure::Other(cannot_write(kind, &input::name_of(path), cause));
        if path.as_os_str() == "-" {
            return Err(refuse("name a file, or /dev/stdout for standard output"));
        } else if self.is_input(path) {
            return Err(refuse("it is the input file"));
        }
        Output::create(path, kind, self.force).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => refuse(&format!("{error}; pass --force to replace it")),
            _ => refuse(&report::cause(&error)),
        })
    }

    fn is_input(&self, path: &Path) -> bool {
        // Opening a pipe only to compare it could wait for ever.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let source = |input: &PathBuf| match input.as_os_str() == input::STDIN {
            true => Handle::stdin().ok(),
            false => handle(input),
        };
        // A work folder's files may not be there yet.
        let place = |path: &Path| std::path::absolute(path).ok();
        let is_kept = |input: &PathBuf| {
            FOLDER_FILES.iter().any(|name| input.ends_with(name)) && place(input) == place(path)
        };
        self.inputs.iter().any(is_kept)
            || handle(path)
                .is_some_and(|file| self.inputs.iter().filter_map(source).any(|it| it == file))
    }
}

/// A file that has been opened for a result, which comes later and all at once.
pub struct Draft {
    name: String,
    kind: Kind,
    output: Output,
}

impl Draft {
    pub fn open(path: &Path, destinations: &Destinations, kind: Kind) -> Result<Self, Failure> {
        Ok(Self { name: input::name_of(path), kind, output: destinations.open(path, kind)? })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    pub fn save(self, bytes: &[u8]) -> Result<(), Failure> {
        let Self { name, kind, mut output } = self;
        let is_stdout = output.is_stdout();
        output.write_all(bytes).and_then(|()| output.finish()).map_err(|error| match is_stdout {
            true => Failure::Output(error),
            false => Failure::Other(cannot_write(kind, &name, &report::cause(&error))),
        })
    }
}

/// Refuses outputs of which one would replace another. Each comes after the option that names it.
pub fn keep_apart<'a>(
    outputs: impl Iterator<Item = (&'static str, &'a Output)>,
) -> Result<(), Failure> {
    let mut earlier: Vec<(&str, &Output)> = Vec::new();
    for (option, output) in outputs {
        if let Some((other, _)) = earlier.iter().find(|(_, other)| other.collides_with(output)) {
            return Err(Failure::Other(format!("{other} and {option} need a file each")));
        }
        earlier.push((option, output));
    }
    Ok(())
}

pub fn cannot_write(kind: Kind, name: &str, cause: &str) -> String {
    format!("cannot write {} to {name}: {cause}", kind.name())
}
