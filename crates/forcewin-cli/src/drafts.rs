//! The temporary files that outputs are written to before they take their place.
//!
//! Each is locked for as long as its process lives. So one that can be locked was left by a process
//! that was killed, and the next output in that folder removes it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

const PREFIX: &str = ".forcewin-";
const RANDOM_LETTERS: usize = 6;

/// The drafts of this process. They are kept here so that Ctrl-C can remove them, whatever the threads that
/// write them are doing.
static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

/// A new draft in `folder`.
pub fn create(folder: &Path) -> io::Result<(File, Draft)> {
    let mut unfinished = unfinished();
    remove_orphans(folder, &unfinished);
    let locked = |path: &Path| {
        let file = File::create_new(path)?;
        // Where the file system has no locks, no other process removes a draft either.
        let _ = file.lock();
        // Another process may have taken it for an orphan just before that. This error makes `tempfile` try a new name.
        if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
    };
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).make_in(folder, locked)?;
    let (file, temporary) = draft.into_parts();
    let path = temporary.to_path_buf();
    unfinished.push(temporary);
    Ok((file, Draft(path)))
}

/// The path of a draft. Dropping it removes the file.
pub struct Draft(PathBuf);

impl Draft {
    /// Moves the file to its place.
    pub fn persist(self, target: &Path) -> io::Result<()> {
        let mut unfinished = unfinished();
        let own = unfinished.extract_if(.., |path| **path == *self.0).next();
        own.ok_or(ErrorKind::Interrupted)?.persist(target).map_err(|failure| failure.error)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        unfinished().retain(|path| **path != *self.0);
    }
}

/// Removes all drafts of this process.
pub fn abandon() {
    unfinished().clear();
}

fn remove_orphans(folder: &Path, own: &[TempPath]) {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.to_str().and_then(|name| name.strip_prefix(PREFIX));
        let is_draft = letters.is_some_and(|it| {
            it.len() == RANDOM_LETTERS && it.bytes().all(|byte| byte.is_ascii_alphanumeric())
        });
        // On a network drive, a process can take its own lock again.
        if is_draft
            && !own.iter().any(|path| path.file_name() == Some(&name))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn unfinished() -> MutexGuard<'static, Vec<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}
