//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;
use tempfile::TempPath;

/// The temporary files of all outputs. They are kept here so that Ctrl-C can remove them, whatever
/// the threads that write them are doing.
static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

/// A file on its way to a path. Dropping it leaves the path as it was.
pub struct Output {
    file: File,
    /// The path to replace, unless `file` is a device or a pipe.
    target: Option<PathBuf>,
    temporary: Option<PathBuf>,
    is_stdout: bool,
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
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
            }
        }
        let target = follow_links(path);
        if target.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let directory = target.parent().ok_or(ErrorKind::NotFound)?;
        let mut unfinished = unfinished();
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".forcewin-")
            .make_in(directory, |path| File::create_new(path))?
            .into_parts();
        if let Some(metadata) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(metadata.permissions());
        }
        let name = temporary.to_path_buf();
        unfinished.push(temporary);
        Ok(Self { file, target: Some(target), temporary: Some(name), is_stdout: false })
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
        let Some(target) = &self.target else { return Ok(()) };
        let mut unfinished = unfinished();
        let temporary = self.take_temporary(&mut unfinished).ok_or(ErrorKind::Interrupted)?;
        temporary.persist(target).map_err(|failure| failure.error)
    }

    /// Whether one of the two would replace the other, or both go to standard output.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place = |output: &Self| {
            let directory = output.temporary.as_ref()?.parent()?.canonicalize().ok()?;
            Some(directory.join(output.target.as_ref()?.file_name()?))
        };
        (self.is_stdout && other.is_stdout) || place(self).is_some_and(|p| Some(p) == place(other))
    }

    fn take_temporary(&self, unfinished: &mut Vec<TempPath>) -> Option<TempPath> {
        let index =
            unfinished.iter().position(|path| Some(&**path) == self.temporary.as_deref())?;
        Some(unfinished.swap_remove(index))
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
        self.take_temporary(&mut unfinished());
    }
}

/// Removes all temporary files.
pub fn abandon() {
    unfinished().clear();
}

fn unfinished() -> MutexGuard<'static, Vec<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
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
