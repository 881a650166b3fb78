//! `--sgf` and `--lib`: the main lines of an outline, which wait for it to pass.

use std::io;

use forcewin_analysis::variations::Tree;
use forcewin_run::Outline;

use crate::exit::fail;
use crate::output::Output;
use crate::variations::TreeFile;

pub struct MainLines {
    outputs: [Option<Output>; 2],
    ready: Option<(Vec<TreeFile>, Tree)>,
}

impl MainLines {
    pub fn new(outputs: [Option<Output>; 2]) -> Self {
        Self { outputs, ready: None }
    }

    /// Fails if lines are asked for, and the input has none that the files can hold.
    pub fn take_from(&mut self, outline: Option<&Outline>) -> io::Result<()> {
        if self.outputs.iter().all(Option::is_none) {
            return Ok(());
        }
        let Some((outline, tree)) = outline.and_then(|it| Some((it, it.main_lines()?))) else {
            return fail("--sgf and --lib need the outline of a win or a loss");
        };
        let files = TreeFile::all(std::mem::take(&mut self.outputs), outline.position(), &[])?;
        self.ready = Some((files, tree));
        Ok(())
    }

    pub fn save(self) -> io::Result<()> {
        let Some((files, tree)) = self.ready else { return Ok(()) };
        files.into_iter().try_for_each(|file| file.save(&tree))
    }
}
