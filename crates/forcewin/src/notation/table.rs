//! Tables with a position in each row, and other columns beside it.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::alphabet::Mark;
use super::board::Draft;
use super::form::Form;
use super::given::{Given, Stated};
use super::moves::Played;
use super::text::{Line, count, folded};
use super::{ReadError, heading, inline, list};

const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
/// What a header may call the column of positions, the clearest first.
const POSITION: [&str; 8] =
    ["position", "board", "moves", "pos", "sequence", "opening", "state", "columns"];
const TURN: [&str; 5] = ["turn", "to move", "to_move", "side to move", "mark"];
/// A row of more unnamed fields than these may be the cells of a board.
const MOST_UNNAMED: usize = 8;

/// What a header row says about the rows below it.
pub(super) struct Table {
    delimiter: char,
    width: usize,
    position: usize,
    game: Option<usize>,
    turn: Option<usize>,
}

impl Table {
    /// The table of a header that names the column of positions.
    pub fn named(header: Line) -> Option<Self> {
        let (mut table, names) = Self::of(header)?;
        let is =
            |wanted: &str, name: &String| name == wanted || name.strip_suffix('s') == Some(wanted);
        table.position =
            POSITION.iter().find_map(|wanted| names.iter().position(|name| is(wanted, name)))?;
        Some(table)
    }

    /// The table of any other header, if `row` has as many fields.
    pub fn unnamed(header: Line, row: Line) -> Option<Self> {
        let (table, _) = Self::of(header)?;
        ((2..=MOST_UNNAMED).contains(&table.width)
            && fields(row, table.delimiter).len() == table.width)
            .then_some(table)
    }

    fn of(header: Line) -> Option<(Self, Vec<String>)> {
        let delimiter = DELIMITERS.into_iter().find(|&c| header.text[header.content()].contains(c));
        let name = |field: Range<usize>| folded(&header.text[header.within(field).content()]);
        let delimiter = delimiter.unwrap_or(',');
        let names = Vec::from_iter(fields(header, delimiter).into_iter().map(name));
        let column =
            |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let position = names.iter().position(|name| !name.is_empty())?;
        Some((
            Self {
                delimiter,
                width: names.len(),
                position,
                game: column(&["game"]),
                turn: column(&TURN),
            },
            names,
        ))
    }

    pub fn has_row(&self, line: Line) -> bool {
        self.width > 1 && line.text[line.part()].contains(self.delimiter)
    }

    /// Whether what looks like a comment is a row that opens with a spreadsheet's error.
    pub fn has_failed_row(&self, line: Line) -> bool {
        let first = line.text.split(self.delimiter).next().unwrap_or_default();
        first.len() > 1 && first.chars().all(|c| c.is_ascii_uppercase() || "#/0!?".contains(c))
    }

    pub fn read(&self, row: Line, given: Given, draft: &mut Draft) -> Result<Played, ReadError> {
        let fields = fields(row, self.delimiter);
        if fields.len() != self.width {
            let cause = format!(
                "this row has {}, but the header has {}",
                count(fields.len(), "field"),
                self.width
            );
            let help =
                "give every row the header's fields, with quotes around any that holds a comma";
            return Err(row.error(row.content(), cause).with_help(help));
        }
        let field = |column: Option<usize>| {
            column
                .map(|column| row.within(fields[column].clone()))
                .filter(|field| !field.content().is_empty())
        };
        // A column `game` may as well number the games, and `turn` the moves.
        let is_name = |field: &Line| !field.chars().all(|c| c.is_ascii_digit());
        let side = |field: Line| {
            heading::side(&field.chars().collect::<String>()).ok_or_else(|| {
                field.reject(field.content(), "is not a side").with_help("give x or o")
            })
        };
        let stated = Stated {
            game: field(self.game).filter(is_name).map(inline::game).transpose()?,
            turn: field(self.turn).filter(is_name).map(side).transpose()?,
            ..Stated::default()
        };
        inline::read(row.within(fields[self.position].clone()), given.or(stated), draft)
    }
}

/// The position in the first column of a row that has no header, and what stands beside it.
///
/// The column must hold more than one move, and the next must not look like more of the same.
/// Otherwise a fault in a list of moves would pass for the end of its column.
pub(super) fn first_column(
    row: Line,
    given: Given,
    draft: &mut Draft,
) -> Option<(Played, Range<usize>)> {
    DELIMITERS.into_iter().chain([' ']).filter(|&c| row.text[row.content()].contains(c)).find_map(
        |delimiter| {
            let mut fields =
                fields(row.within(row.trim(row.part(), |c| matches!(c, ' ' | '|'))), delimiter)
                    .into_iter()
                    .map(|field| row.within(field))
                    .filter(|field| !field.content().is_empty());
            let (first, second) = (fields.next()?, fields.next()?);
            let form = Form::of(first);
            let played =
                inline::read_as(form, first, given, draft).ok().filter(|_| form != Form::Row)?;
            let opening = second.within(second.words(second.content()).next()?);
            let goes_on = match form {
                Form::Moves => {
                    opening.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
                        && opening.chars().next().is_some_and(char::is_alphabetic)
                        || list::is_numbered(second)
                }
                Form::Board => {
                    second.has('/')
                        || opening
                            .chars()
                            .all(|c| matches!(Mark::of(c), Mark::Stone(..) | Mark::Empty(_)))
                }
                _ => opening.text[opening.content()]
                    .parse::<u128>()
                    .is_ok_and(|number| number > played.position.game().area() as u128 / 2),
            };
            // Such a column would give the side to move.
            let names_a_side = fields.chain([second]).any(|field| {
                field.text[field.content()]
                    .parse::<crate::Player>()
                    .is_ok_and(|side| side != played.position.turn())
            });
            (played.moves.len() != 1 && !goes_on && !names_a_side)
                .then(|| (played, second.content().start..row.content().end))
        },
    )
}

/// Where the fields of a row are, with their quotes.
fn fields(row: Line, delimiter: char) -> Vec<Range<usize>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let Range { mut start, end } = row.part();
    let (mut fields, mut unquoted) = (Vec::new(), vec![0; end - start + 1]);
    loop {
        let (result, length, _) =
            reader.read_field(&row.text.as_bytes()[start..end], &mut unquoted);
        if length == 0 || !matches!(result, ReadFieldResult::Field { record_end: false }) {
            fields.push(start..end);
            return fields;
        }
        fields.push(start..start + length - 1);
        start += length;
    }
}
