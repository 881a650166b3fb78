//! Words and messages in Python's terms.

use std::fmt::Display;
use std::str::FromStr;

use forcewin::notation::ReadError;
use forcewin_view::words::remedies;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An option as a keyword argument: `game="4,4,4"`, `ply=3` or `time=`.
pub fn keyword(name: &str, value: Option<&str>) -> String {
    match value {
        Some(text) if name != "ply" => format!("{name}=\"{text}\""),
        number => format!("{name}={}", number.unwrap_or_default()),
    }
}

pub fn parsed<T: FromStr<Err: Display>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(refuse)
}

pub fn refuse(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// An error or a warning of the reader, with its place and its help.
pub fn placed(error: &ReadError) -> String {
    let column = error.column().map(|column| format!(", column {column}")).unwrap_or_default();
    let help = remedies(error, keyword).map(|help| format!("; {help}")).unwrap_or_default();
    format!("line {}{column}: {error}{help}", error.line())
}

/// Warns at the user's own line. It fails where warnings have been made errors.
pub fn warn(message: &str) -> PyResult<()> {
    Python::attach(|py| py.import("forcewin._warning")?.call_method1("warn", (message,)).map(drop))
}
