//! The terminal: messages on standard error, and what standard output welcomes.

use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use forcewin::notation::ReadError;
use forcewin_view::diagram::Palette;
use forcewin_view::words::{self, plain};

/// Colour, if it is welcome on standard output.
pub fn palette() -> Palette {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => Palette::PLAIN,
        _ => Palette::COLOUR,
    }
}

/// Writes a result. It carries colour only where that is wanted, so none needs stripping.
pub fn result(text: &str) -> io::Result<()> {
    let mut out = AutoStream::always(io::stdout().lock());
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(unwritten)
}

/// Writes a result to standard error if a file `takes_stdout`, since nothing may follow that.
pub fn result_beside(takes_stdout: bool, text: &str) -> io::Result<()> {
    if takes_stdout {
        print(text);
    }
    result(if takes_stdout { "" } else { text })
}

/// Puts a failure to write to standard output into words.
pub fn unwritten(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {}", cause(&error)))
}

/// The error for `what` could not be done, with the cause that the system gave.
pub fn cannot(what: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot {what}: {}", cause(error)))
}

/// What messages call the file at `path`.
pub fn name_of(path: &Path) -> String {
    plain(&path.to_string_lossy())
}

/// An option as it is typed.
pub fn option(name: &str, value: Option<&str>) -> String {
    format!("--{name}{}", value.map(|value| format!(" {value}")).unwrap_or_default())
}

/// Writes a message, in colour where that is welcome.
pub fn print(message: &str) {
    // With standard error gone, there is nobody left to tell.
    let _ = anstream::stderr().lock().write_all(message.as_bytes());
}

/// An error that has no place in any input.
pub fn error(cause: &str, help: Option<&str>) -> String {
    render(Group::with_title(Level::ERROR.primary_title(plain(cause))), help)
}

/// An error on a line of the input called `source`.
pub fn error_at(cause: &str, source: &str, line: usize, help: Option<&str>) -> String {
    let group = Group::with_title(Level::ERROR.primary_title(plain(cause)));
    render(group.element(Origin::path(source).line(line)), help)
}

/// Writes a warning.
pub fn warn(text: &str) {
    print(&warning(text));
}

/// A warning on one line.
pub fn warning(text: &str) -> String {
    render(Group::with_title(Level::WARNING.primary_title(plain(text))), None)
}

/// An error that shows its place in the input called `source`.
pub fn read_error(source: &str, error: &ReadError) -> String {
    placed(Level::ERROR, source, error)
}

/// A warning that shows its place in the same way.
pub fn read_warning(source: &str, warning: &ReadError) -> String {
    placed(Level::WARNING, source, warning)
}

fn placed(level: Level<'static>, source: &str, error: &ReadError) -> String {
    let group = Group::with_title(level.primary_title(plain(&error.to_string())));
    let (line, help) = (error.line(), words::remedies(error, option));
    let (Some((text, span)), Some(column)) = (error.excerpt(), error.column()) else {
        return render(group.element(Origin::path(source).line(line)), help.as_deref());
    };
    // The renderer counts the column within the excerpt, which may have lost its beginning.
    let counted = text[..span.start].chars().count() + 1;
    let [wrong, right] = [counted, column].map(|column| format!("{source}:{line}:{column}"));
    let snippet = Snippet::source(text).path(source).line_start(line);
    let group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
    render(group, help.as_deref()).replacen(&wrong, &right, 1)
}

fn render(group: Group<'_>, help: Option<&str>) -> String {
    let group = group.elements(help.map(|help| Level::HELP.message(plain(help))));
    Renderer::styled().render(&[group]) + "\n"
}

/// What the system said, without its error number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error").map_or(text.clone(), |(cause, _)| cause.to_lowercase())
}
