//! Tables with a position in each row, and other columns beside it.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::alphabet::Mark;
use super::board::Draft;
use super::diagram::is_dashes;
use super::form::Form;
use super::games::Extent;
use super::given::{Given, Stated};
use super::moves::Played;
use super::text::{Line, Passage, count, folded, quote};
use super::{ReadError, heading, inline, list};

const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
/// What a header may call the column of positions, the clearest first.
const POSITION: [&str; 8] =
    ["position", "board", "moves", "pos", "sequence", "opening", "state", "columns"];
const TURN: [&str; 5] = ["turn", "to move", "to_move", "side to move", "mark"];
/// Words in the name of a column whose numbers are no moves, although they may read as columns.
const FIGURES: [&str; 14] = [
    "id", "index", "no", "nr", "number", "count", "score", "value", "eval", "result", "ply",
    "plies", "nodes", "year",
];

/// So many rows show which column holds the positions, where no name does.
pub(super) const SAMPLED_ROWS: usize = 100;

/// What a header row says about the rows below it.
pub(super) struct Table {
    delimiter: char,
    width: usize,
    /// None, if it has been refused for want of one such column.
    position: Option<usize>,
    game: Option<usize>,
    turn: Option<usize>,
}

impl Table {
    /// The table of a header that names the column of positions.
    pub fn named(header: Line) -> Option<Self> {
        let (mut table, names) = Self::of(header);
        let is =
            |wanted: &str, name: &String| name == wanted || name.strip_suffix('s') == Some(wanted);
        table.position =
            POSITION.iter().find_map(|wanted| names.iter().position(|name| is(wanted, name)));
        table.position.map(|_| table)
    }

    /// Whether a line has several fields, as a header does.
    pub fn may_have_header(line: Line) -> bool {
        Self::of(line).0.width > 1
    }

    /// The table of any other header, if some column of the `rows` below it holds positions. If several
    /// could, it comes with an error, and its rows are passed over.
    pub fn unnamed(
        header: Line,
        rows: &[Passage],
        given: Given,
    ) -> Option<(Self, Option<ReadError>)> {
        let ((mut table, names), draft) = (Self::of(header), &mut Draft::default());
        let is_ruled = |row: &Line| Form::of(*row) == Form::Ruled || is_dashes(*row);
        let rows = rows.iter().map(Passage::line).filter(|row| !is_ruled(row));
        let rows = rows.map(|row| (row, fields(row, table.delimiter)));
        let rows = Vec::from_iter(rows.take_while(|(_, fields)| fields.len() == table.width));
        let own = fields(header, table.delimiter);
        let holds_positions = |&column: &usize| {
            let mut extent = |row: Line, fields: &[Range<usize>]| {
                let field = row.within(fields[column].clone());
                let given = table.stated(row, fields).map_or(given, |stated| given.or(stated));
                let is_figure = field.chars().all(|c| c.is_ascii_digit())
                    && names[column]
                        .split(|c: char| !c.is_alphabetic())
                        .any(|it| FIGURES.contains(&it));
                if is_figure { Extent::Nothing } else { Extent::of(field, given, draft) }
            };
            let extents = Vec::from_iter(rows.iter().map(|(row, fields)| extent(*row, fields)));
            // A few bad rows do not hide a column, and get errors of their own.
            let faulty = extents.iter().filter(|&&it| it == Extent::Nothing).count();
            // A name at the top of the column is its real header, and this line only a title.
            let cells = rows.iter().map(|(row, fields)| row.within(fields[column].clone()));
            let top = cells.zip(&extents).find(|(field, _)| !field.content().is_empty());
            let is_title = top.is_some_and(|(field, &extent)| {
                extent == Extent::Nothing
                    && field.chars().any(char::is_alphabetic)
                    && !field.chars().any(|c| c.is_ascii_digit())
            });
            extents.contains(&Extent::Position)
                && !is_title
                && 2 * faulty <= extents.len()
                && extent(header, &own) != Extent::Position
        };
        match Vec::from_iter((0..table.width).filter(holds_positions))[..] {
            [] => None,
            [only] => {
                table.position = Some(only);
                Some((table, None))
            }
            ref several => {
                let names =
                    Vec::from_iter(several.iter().take(8).map(|&column| quote(&names[column])));
                let cause = format!("the positions might be in the column {}", names.join(" or "));
                let help = "name the column of positions `position` or `moves`";
                Some((table, Some(header.error(header.content(), cause).with_help(help))))
            }
        }
    }

    pub fn is_refused(&self) -> bool {
        self.position.is_none()
    }

    fn of(header: Line) -> (Self, Vec<String>) {
        let delimiter = DELIMITERS.into_iter().find(|&c| header.text[header.content()].contains(c));
        let name = |field: Range<usize>| folded(&header.text[header.within(field).content()]);
        let delimiter = delimiter.unwrap_or(',');
        let names = Vec::from_iter(fields(header, delimiter).into_iter().map(name));
        let column =
            |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let (game, turn) = (column(&["game"]), column(&TURN));
        (Self { delimiter, width: names.len(), position: None, game, turn }, names)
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
        let position = self.position.expect("the rows of a refused table are not read");
        let given = given.or(self.stated(row, &fields)?);
        inline::read(row.within(fields[position].clone()), given, draft)
    }

    /// What the columns `game` and `turn` say in a row.
    fn stated(&self, row: Line, fields: &[Range<usize>]) -> Result<Stated, ReadError> {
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
        Ok(Stated {
            game: field(self.game).filter(is_name).map(super::field::game).transpose()?,
            turn: field(self.turn).filter(is_name).map(side).transpose()?,
            ..Stated::default()
        })
    }
}

/// The position in the first column of a row that has no header, and what stands beside it.
///
/// The column must hold more than one move, and the next must not look like more of the same.
/// Otherwise a fault in a list of moves would pass for the end of its column. It is an error if another
/// column holds a position too.
pub(super) fn first_column(
    row: Line,
    given: Given,
    draft: &mut Draft,
) -> Option<Result<(Played, Range<usize>), ReadError>> {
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
            let others = Vec::from_iter(fields.chain([second]));
            let names_a_side = others.iter().any(|field| {
                field.text[field.content()]
                    .parse::<forcewin_solver::Player>()
                    .is_ok_and(|side| side != played.position.turn())
            });
            if played.moves.len() == 1 || goes_on || names_a_side {
                return None;
            }
            // A first column of digits may only number the rows, if another holds positions.
            let is_score = |field: Line| {
                let number = field.text[field.content()].parse::<usize>();
                number.is_ok_and(|it| it <= played.position.game().area().div_ceil(2))
            };
            let is_rival = |field: &&Line| {
                !is_score(**field) && Extent::of(**field, given, draft) == Extent::Position
            };
            Some(match others.iter().find(is_rival) {
                None => Ok((played, second.content().start..row.content().end)),
                Some(rival) => Err(row
                    .reject(
                        rival.content(),
                        "might be the position of this row, and so might its first column",
                    )
                    .with_help(
                        "put a header above the rows, and name the column of positions `position`",
                    )),
            })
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
