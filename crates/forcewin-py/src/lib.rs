//! `forcewin._native`: the solver for the Python package, whose stub file describes this module.
//!
//! Only text, bytes and numbers cross over. Arrays and all that users hold are Python's side.

mod cells;
mod command;
mod game;
mod label;
mod moves;
mod position;
mod proof;
mod question;
mod record;
mod run;
mod sample;
mod shown;
mod solver;
mod watch;
mod words;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::command::run_command;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::proof::{abandon_outputs, verify};
    #[pymodule_export]
    use crate::question::Question;
    #[pymodule_export]
    use crate::record::Record;
    #[pymodule_export]
    use crate::run::Run;
    #[pymodule_export]
    use crate::sample::sample;
    #[pymodule_export]
    use crate::solver::Solver;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
