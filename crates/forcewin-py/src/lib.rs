//! `forcewin._native`: the solver for the Python package, whose stub file describes this module.
//!
//! Only text, bytes and numbers cross over. Arrays and the classes that users see are in Python.

mod cells;
mod command;
mod game;
mod label;
mod moves;
mod position;
mod proof;
mod question;
mod run;
mod sample;
mod settings;
mod solver;
mod watch;
mod words;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        command::run_command,
        game::Game,
        position::{Position, read_record},
        proof::{abandon_outputs, verify},
        question::Question,
        run::Run,
        sample::sample,
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
