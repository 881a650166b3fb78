//! What to find out about each position.

use std::time::Duration;

use pyo3::prelude::*;

use crate::words::parsed;

#[pyclass(frozen)]
pub struct Question(pub forcewin::Question);

#[pymethods]
impl Question {
    #[new]
    #[pyo3(signature = (*, time, nodes = None, shortest = false, all_moves = false, line = false, within = None, threats = None))]
    fn new(
        time: Option<f64>,
        nodes: Option<u64>,
        shortest: bool,
        all_moves: bool,
        line: bool,
        within: Option<usize>,
        threats: Option<&str>,
    ) -> PyResult<Self> {
        // A time that is too long for a `Duration` means no limit.
        let time = time.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let wanted = forcewin::Question::new().shortest(shortest).all_moves(all_moves).line(line);
        Ok(Self(wanted.within(within).threats(parsed(threats)?).time(time).nodes(nodes)))
    }
}
