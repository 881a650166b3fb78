//! Opening a file that the user has named for a result.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use forcewin_run::FOLDER_FILES;
use same_file::Handle;

use crate::exit::fail;
use crate::input;
use crate::kind::Kind;
use crate::output::Output;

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
        self.inputs.extend(folder.iter().flat_map(|it| FOLDER_FILES.map(|name| it.join(name))));
        self
    }

    /// Opens a file, or standard output for `-`, unless that would destroy an input or something that
    /// is not ours to replace.
    pub fn open(&self, path: &Path, kind: Kind) -> io::Result<Output> {
        match path.as_os_str() == input::STDIN {
            true => Ok(Output::stdout(kind)),
            false if self.is_input(path) => fail(kind.refusal(path, "it is the input file")),
            false => Output::create(path, kind, self.force, "--force"),
        }
    }

    /// Opens the file of each option that was given, unless one would replace another.
    pub fn open_all<const N: usize>(
        &self,
        options: [(&str, Option<&PathBuf>, Kind); N],
    ) -> io::Result<[Option<Output>; N]> {
        let mut outputs = [const { None::<Output> }; N];
        for (index, (option, path, kind)) in options.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let output = self.open(path, kind)?;
            let collides = |it: &Option<_>| it.as_ref().is_some_and(|it| output.collides_with(it));
            if let Some(other) = outputs.iter().position(collides) {
                return fail(format!("{} and {option} need a file each", options[other].0));
            }
            outputs[index] = Some(output);
        }
        Ok(outputs)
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
