//! The records in a folder.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::report;

/// The endings of the files that count as records.
const RECORDS: [&str; 8] = ["psq", "sgf", "lib", "sav", "pos", "rif", "txt", "pgn"];

/// The inputs, with each folder replaced by the records in it and its subfolders, sorted by name.
pub fn with_folders_opened(inputs: &[OsString]) -> io::Result<Vec<OsString>> {
    let each = inputs
        .iter()
        .map(|it| if Path::new(it).is_dir() { records(it.as_ref()) } else { Ok(vec![it.clone()]) });
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

fn records(folder: &Path) -> io::Result<Vec<OsString>> {
    let refuse = |path: &Path, cause: &str| {
        io::Error::other(format!("cannot review {}: {cause}", report::name_of(path)))
    };
    // macOS keeps a file's attributes in a hidden one with the same ending.
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_record = |ending: &OsStr| RECORDS.iter().any(|known| ending.eq_ignore_ascii_case(known));
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = entry.map(DirEntry::into_path).map_err(|error| {
            let cause = error.io_error().map(report::cause).unwrap_or_default();
            refuse(error.path().unwrap_or(folder), &cause)
        })?;
        if path.is_file() && path.extension().is_some_and(is_record) {
            paths.push(path.into_os_string());
        } else if path.is_symlink() && path.is_dir() && path != folder {
            let name = report::name_of(&path);
            report::warn(&format!("{name} is a link to a folder, and is not followed"));
        }
    }
    if paths.is_empty() {
        return Err(refuse(
            folder,
            &format!("it has no file that ends in .{}", RECORDS.join(", .")),
        ));
    }
    Ok(paths)
}
