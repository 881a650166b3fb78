//! The sizes of the model, and where its weights are in their list of rows.

pub use super::views::VIEWS;

/// The numbers in a row of weights, and in a cell's features.
pub const WIDTH: usize = 32;
/// How often the lines pass the features on.
pub const ROUNDS: usize = 3;
/// The lines that do so: the mover's with two, three and four gaps, and then the other side's.
pub const LINE_KINDS: usize = 6;

/// The dense layers are numbered. Each takes two rows, and gives one.
pub mod dense {
    use super::ROUNDS;

    /// For each round, from the sum and the maximum of the features to what all cells hear.
    pub const CONTEXT: usize = 0;
    /// For each round, from a cell's features and its lines' messages to a change of the features.
    pub const UPDATE: usize = CONTEXT + ROUNDS;
    /// Two layers of two rows each, from the last sum and maximum.
    pub const HIDDEN: usize = UPDATE + ROUNDS;
    /// From there to the query of each aim.
    pub const QUERY: usize = HIDDEN + 4;
    /// And to the logarithms of the mover's odds and of the work, as the first two numbers.
    pub const FORECAST: usize = QUERY + 2;
    /// How many there are.
    pub const LAYERS: usize = FORECAST + 1;
}

/// The first rows are those of the mover's views and the other side's. From this one on, each round
/// has a row for each kind of line that is added to its messages.
pub const OFFSETS: usize = 2 * VIEWS;
/// The bias of each dense layer.
pub const BIASES: usize = OFFSETS + ROUNDS * LINE_KINDS;
/// For each round and kind of line, the factors of the features in its messages.
pub const GATES: usize = BIASES + dense::LAYERS;
/// For each dense layer, a row for each number of its input.
pub const MATRICES: usize = GATES + ROUNDS * LINE_KINDS;
/// All rows.
pub const ROWS: usize = MATRICES + dense::LAYERS * 2 * WIDTH;

/// The binary digits after the point in all that the model works out.
pub const POINT: u32 = 9;
/// The most that a feature can be, so that those of a line's four gaps add up in 16 bits.
pub const MOST_FEATURE: i16 = 15;
/// The sum of the features is divided by this.
pub const POOL: i32 = 64;
/// The logarithm of the work if the last layer says nothing.
pub const USUAL_WORK: f32 = 6.0;

/// The binary digits after the point in a row of weights.
pub const fn point(row: usize) -> u32 {
    match row {
        ..GATES => POINT,
        GATES..MATRICES => 16,
        MATRICES.. => 12,
    }
}
