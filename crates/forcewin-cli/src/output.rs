//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::drafts;
use crate::kind::Kind;

/// A file on its way to a path. Dropping it leaves the path as it was.
pub struct Output {
    file: File,
    /// The path to replace, unless `file` is a device or a pipe.
    target: Option<PathBuf>,
    temporary: Option<PathBuf>,
    is_stdout: bool,
}

impl Output {
    /// Opens `path` for a file of this `kind`. A plain file that is there and has something in it is
    /// only replaced by `force`, or if it is forcewin's own and of the same kind.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::AlreadyExists`] for any other such file, and whatever the system says.
    pub fn create(path: &Path, kind: Kind, force: bool) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if let Some(metadata) = &existing {
            // Opening it also refuses a directory, and a file that is protected from writing.
            let file = File::options().append(true).open(path)?;
            let is_stdout = is_redirected_stdout(&file);
            if is_stdout || !metadata.is_file() {
                return Ok(Self { file, target: None, temporary: None, is_stdout });
            } else if metadata.len() > 0 && !force && !kind.is_that_of(path) {
                return Err(io::Error::new(ErrorKind::AlreadyExists, "that file exists"));
            }
        }
        let target = follow_links(path);
        if target.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let directory = target.parent().ok_or(ErrorKind::NotFound)?;
        let (file, draft) = drafts::create(directory)?;
        if let Some(metadata) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(metadata.permissions());
        }
        Ok(Self { file, target: Some(target), temporary: Some(draft), is_stdout: false })
    }

    /// Whether what is written can be read back from the path.
    pub fn is_kept(&self) -> bool {
        self.target.is_some()
    }

    /// Whether this is the file or pipe that standard output goes to.
    pub fn is_stdout(&self) -> bool {
        self.is_stdout
    }

    /// Waits until what was written is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_all()
    }

    /// Puts the file in its place.
    pub fn finish(self) -> io::Result<()> {
        self.temporary.as_ref().map_or(Ok(()), |draft| drafts::close(draft, self.target.as_deref()))
    }

    /// Whether one of the two would replace the other, or both go to standard output.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place = |output: &Self| {
            let directory = output.temporary.as_ref()?.parent()?.canonicalize().ok()?;
            Some(directory.join(output.target.as_ref()?.file_name()?))
        };
        (self.is_stdout && other.is_stdout) || place(self).is_some_and(|p| Some(p) == place(other))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.temporary.as_ref().map(|draft| drafts::close(draft, None));
    }
}

fn is_redirected_stdout(file: &File) -> bool {
    // A terminal or /dev/null can take the output of two writers.
    #[cfg(unix)]
    if file.metadata().is_ok_and(|metadata| metadata.file_type().is_char_device()) {
        return false;
    }
    let handle = file.try_clone().and_then(Handle::from_file);
    matches!((handle, Handle::stdout()), (Ok(handle), Ok(stdout)) if handle == stdout)
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(next) = fs::read_link(&path) {
        path.pop();
        path.push(next);
    }
    path
}
