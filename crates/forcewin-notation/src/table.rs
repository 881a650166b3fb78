//! Tables with a position in each row, and other columns beside it.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::alphabet::Mark;
use crate::board::Draft;
use crate::diagram::is_dashes;
use crate::form::Form;
use crate::games::Extent;
use crate::given::{Given, Stated};
use crate::moves::Played;
use crate::text::{Line, Passage, count, folded, quote};
use crate::{ReadError, Result, inline, list};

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

/// How many rows are examined to find the column of positions, if the header does not name it.
pub(super) const SAMPLED_ROWS: usize = 100;

/// What a header row says about the rows below it.
pub(super) struct Table {
    delimiter: char,
    width: usize,
    /// The column of positions. `None` if several might be, in which case the table is refused.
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
                let mut words = names[column].split(|c: char| !c.is_alphabetic());
                let is_figure = field.has_only_digits() && words.any(|it| FIGURES.contains(&it));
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
                Some((table, Some(header.fault(cause, help))))
            }
        }
    }

    pub fn is_refused(&self) -> bool {
        self.position.is_none()
    }

    fn of(header: Line) -> (Self, Vec<String>) {
        let delimiter = DELIMITERS.into_iter().find(|&c| header.written().contains(c));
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

    pub fn read(&self, row: Line, given: Given, draft: &mut Draft) -> Result<Played> {
        let fields = fields(row, self.delimiter);
        if fields.len() != self.width {
            let has = count(fields.len(), "field");
            let cause = format!("this row has {has}, but the header has {}", self.width);
            let help =
                "give every row the header's fields, with quotes around any that holds a comma";
            return Err(row.fault(cause, help));
        }
        let position = self.position.expect("the rows of a refused table are not read");
        let given = given.or(self.stated(row, &fields)?);
        inline::read(row.within(fields[position].clone()), given, draft)
    }

    /// What the columns `game` and `turn` say in a row.
    fn stated(&self, row: Line, fields: &[Range<usize>]) -> Result<Stated> {
        let field = |column: Option<usize>| {
            Some(row.within(fields[column?].clone())).filter(|field| !field.content().is_empty())
        };
        // A column `game` may as well number the games, and `turn` the moves.
        let is_name = |field: &Line| !field.has_only_digits();
        let side = |field: Line| inline::side(field, field.content());
        Ok(Stated {
            game: field(self.game).filter(is_name).map(inline::game).transpose()?,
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
) -> Option<Result<(Played, Range<usize>)>> {
    let inner = row.within(row.trim(row.part(), |c| matches!(c, ' ' | '|')));
    let mut delimiters = DELIMITERS.into_iter().chain([' ']).filter(|&c| row.written().contains(c));
    delimiters.find_map(|delimiter| {
        let fields = fields(inner, delimiter).into_iter().map(|field| row.within(field));
        let mut fields = fields.filter(|field| !field.content().is_empty());
        let (first, second) = (fields.next()?, fields.next()?);
        let form = Form::of(first);
        let played =
            inline::read_as(form, first, given, draft).ok().filter(|_| form != Form::Row)?;
        let (area, turn) = (played.position.game().area(), played.position.turn());
        let opening = second.within(second.words(second.content()).next()?);
        let is_sign = |c| matches!(Mark::of(c), Mark::Stone(..) | Mark::Empty(_));
        let goes_on = match form {
            Form::Moves => {
                opening.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
                    && opening.chars().next().is_some_and(char::is_alphabetic)
                    || list::is_numbered(second)
            }
            Form::Board => second.has('/') || opening.chars().all(is_sign),
            _ => opening.written().parse::<u128>().is_ok_and(|number| number > area as u128 / 2),
        };
        let others = Vec::from_iter(fields.chain([second]));
        // A column that names the other side would change the side to move.
        let names_other_side = |field: &Line| field.written().parse() == Ok(turn.opponent());
        if played.moves.len() == 1 || goes_on || others.iter().any(names_other_side) {
            return None;
        }
        // A first column of digits may only number the rows, if another holds positions.
        let is_rival = |field: &Line| {
            let is_score = field.written().parse::<usize>().is_ok_and(|it| it <= area.div_ceil(2));
            !is_score && Extent::of(*field, given, draft) == Extent::Position
        };
        let Some(rival) = others.into_iter().find(is_rival) else {
            return Some(Ok((played, second.content().start..row.content().end)));
        };
        let predicate = "might be the position of this row, and so might its first column";
        let help = "put a header above the rows, and name the column of positions `position`";
        Some(Err(row.reject(rival.content(), predicate, help)))
    })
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
