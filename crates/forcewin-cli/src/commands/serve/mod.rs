//! `forcewin serve`: a board in the browser.
//!
//! One thread serves all [`connections`]. A request passes the [`guard`] to its place in [`routes`],
//! and whatever searches gets one of the [`slots`] and a thread of its own.

mod connections;
mod guard;
mod response;
mod routes;
mod slots;
mod upload;

use std::io::{self, ErrorKind, Write};
use std::net::Ipv4Addr;
use std::time::Duration;

use forcewin::Monitor;
use forcewin::internal::{memory_that_fits, threads_that_fit};
use tokio::net::TcpListener;

use crate::books::BookArgs;
use crate::exit::{Failure, Status};
use crate::options::{self, TimeLimit};
use crate::{interrupt, report};
use routes::Server;
use slots::Slots;

/// Play and explore on a board in the browser
#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on, for this machine only; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 1568)]
    port: u16,

    #[command(flatten)]
    books: BookArgs,

    /// The time for each search: 500ms, 10s, 2m, 1h, or none
    #[arg(long, default_value = "20s", value_parser = options::time, help_heading = "Limits")]
    time: TimeLimit,

    /// The most memory for all searches, such as 256M [default: 1G, or a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = options::memory, help_heading = "Limits")]
    memory: Option<usize>,

    /// The most threads for each search [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads, help_heading = "Limits")]
    threads: Option<usize>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    interrupt::on_ctrl_c(Monitor::new(), Duration::ZERO);
    let ((solver, _), threads) =
        (args.books.solver(None, args.memory)?, threads_that_fit(args.threads));
    let memory = memory_that_fits(args.memory, threads * slots::COUNT);
    let slots = Slots::new(&solver.memory(memory), threads);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(cannot_start)?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await;
        let listener = listener.map_err(|error| cannot_listen(args.port, &error))?;
        let address = listener.local_addr().map_err(cannot_start)?;
        writeln!(io::stdout(), "Open http://{address}/ in a browser. Ctrl-C stops the server.")
            .map_err(Failure::Output)?;
        connections::serve(listener, Server::new(slots, address.port(), args.time.0).into()).await
    })
}

fn cannot_start(error: io::Error) -> Failure {
    Failure::Other(format!("cannot start the server: {}", report::cause(&error)))
}

fn cannot_listen(port: u16, error: &io::Error) -> Failure {
    let cause = match error.kind() {
        ErrorKind::AddrInUse => "it is in use, perhaps by another forcewin serve".into(),
        _ => report::cause(error),
    };
    Failure::Other(format!(
        "cannot listen on port {port}: {cause}; choose another with --port N, or any free one \
         with --port 0"
    ))
}
