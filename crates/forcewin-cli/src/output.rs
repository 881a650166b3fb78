//! The files that results go to. Each is replaced whole or not at all, and its errors say which it is.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use forcewin_view::gzip::{self, Packer};
use same_file::Handle;

use crate::drafts::{self, Draft};
use crate::kind::Kind;
use crate::report;

#[cfg(unix)]
use std::os::unix::fs::FileTypeExt;

/// A file on its way to a path. Dropping it leaves the path as it was.
pub struct Output {
    path: PathBuf,
    kind: Kind,
    /// Whether it may replace any file, and the option that says so.
    force: (bool, &'static str),
    /// The plain file that it becomes, unless it goes to a device or a pipe.
    target: Option<PathBuf>,
    is_stdout: bool,
    /// A plain file gets its draft only with its first bytes, so a run that is killed before leaves none.
    open: Option<Open>,
}

/// Where the bytes go, and the draft if that is one.
type Open = (Packer<Box<dyn Write + Send>>, Option<(File, Draft)>);

impl Output {
    /// Checks that a file of this `kind` can go to `path`. A plain file that is there and has something
    /// in it is only replaced by `force`, or if it is forcewin's own and of the same kind.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::AlreadyExists`] for any other such file, with the advice to pass the `option`
    /// that forces it; and whatever the system says.
    pub fn create(path: &Path, kind: Kind, force: bool, option: &'static str) -> io::Result<Self> {
        let (path, force) = (path.into(), (force, option));
        let mut output = Self { path, kind, force, target: None, is_stdout: false, open: None };
        output.open().map_err(|error| output.blame(&error))?;
        output.open.take_if(|(_, draft)| draft.is_some());
        Ok(output)
    }

    /// Standard output.
    pub fn stdout(kind: Kind) -> Self {
        let open =
            Some((Packer::new(Box::new(AutoStream::always(io::stdout())) as _, false), None));
        Self { path: "-".into(), kind, force: (false, ""), target: None, is_stdout: true, open }
    }

    fn open(&mut self) -> io::Result<()> {
        let Self { ref path, kind, force: (force, option), .. } = *self;
        let is_packed = matches!(kind, Kind::Proof | Kind::Outline) && gzip::is_wanted(path);
        // Opening it also refuses a directory, and a file that is protected from writing.
        let existing = match File::options().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let permissions = match existing {
            Some((metadata, file)) if !metadata.is_file() || is_redirected_stdout(&file) => {
                self.is_stdout = is_redirected_stdout(&file);
                self.open = Some((Packer::new(Box::new(file), is_packed), None));
                return Ok(());
            }
            Some((metadata, _)) if metadata.len() > 0 && !force && !kind.is_that_of(path) => {
                let cause = format!("that file exists; pass {option} to replace it");
                return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
            }
            existing => existing.map(|(metadata, _)| metadata.permissions()),
        };
        let target = follow_links(path);
        let is_folder = target.to_string_lossy().ends_with(std::path::is_separator);
        let name = target.file_name().filter(|_| !is_folder).ok_or(ErrorKind::IsADirectory)?;
        let folder = Path::new(".").join(&target).with_file_name("").canonicalize()?;
        let (file, draft) = drafts::create(&folder)?;
        // Some file systems have no permissions to keep.
        let _ = permissions.map(|permissions| file.set_permissions(permissions));
        self.target = Some(folder.join(name));
        self.open =
            Some((Packer::new(Box::new(file.try_clone()?), is_packed), Some((file, draft))));
        Ok(())
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        report::name_of(&self.path)
    }

    /// Whether what is written can be read back from the path.
    pub fn is_kept(&self) -> bool {
        self.target.is_some()
    }

    /// Whether this is the file or pipe that standard output goes to.
    pub fn is_stdout(&self) -> bool {
        self.is_stdout
    }

    /// Whether one of the two would replace the other, or both go to standard output.
    pub fn collides_with(&self, other: &Self) -> bool {
        (self.is_stdout && other.is_stdout) || (self.is_kept() && self.target == other.target)
    }

    /// The line of text output that says where it went.
    pub fn receipt(&self) -> String {
        let is_checkable = self.is_kept() && matches!(self.kind, Kind::Proof | Kind::Outline);
        let check = format!(" Check it with: forcewin verify {}", quoted(&self.name()));
        let check = if is_checkable { &check } else { "" };
        format!("# Wrote {} to {}.{check}\n", self.kind.name(), self.name())
    }

    /// Writes all of its contents, and puts it in its place.
    pub fn save(mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes).and_then(|()| self.finish())
    }

    /// Puts the file in its place. A book reaches the disk first, since its journal is about to go.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let (packer, draft) = self.open.take().expect("flushing has opened it");
        let ended = packer.finish().and_then(|mut out| out.flush());
        let placed = ended.and_then(|()| match draft.zip(self.target.as_ref()) {
            Some(((file, draft), target)) if self.kind == Kind::Book => {
                file.sync_all().and_then(|()| draft.persist(target))
            }
            Some(((_, draft), target)) => draft.persist(target),
            None => Ok(()),
        });
        placed.map_err(|error| self.blame(&error))
    }

    fn with<T>(&mut self, work: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let opened = if self.open.is_none() { self.open() } else { Ok(()) };
        let result = opened.and_then(|()| work(&mut self.open.as_mut().expect("it is open").0));
        result.map_err(|error| self.blame(&error))
    }

    /// Only the reader of standard output may leave early without that being a failure.
    fn blame(&self, error: &io::Error) -> io::Error {
        let is_lost = error.kind() == ErrorKind::BrokenPipe && !self.is_stdout;
        let kind = if is_lost { ErrorKind::Other } else { error.kind() };
        io::Error::new(kind, self.kind.refusal(&self.path, &report::cause(error)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with(|out| out.flush())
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

/// A file's name as a shell would have it typed.
fn quoted(name: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || "._-+,:/".contains(c);
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    if name.chars().all(is_bare) { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
