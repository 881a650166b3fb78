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

use std::io::{self, ErrorKind};
use std::net::Ipv4Addr;
use std::time::Duration;

use forcewin::internal::{memory_that_fits, threads_that_fit};
use forcewin::{Monitor, Solver};
use tokio::net::TcpListener;

use crate::books::BookArgs;
use crate::exit::Status;
use crate::limits::MachineArgs;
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

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> io::Result<Status> {
    interrupt::on_ctrl_c(Monitor::new(), Duration::ZERO);
    let (solver, _) = args.books.apply(Solver::new(), None, args.machine.memory)?;
    let threads = threads_that_fit(args.machine.threads);
    let memory = memory_that_fits(args.machine.memory, threads * slots::COUNT);
    let slots = Slots::new(&solver.memory(memory), threads);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let cannot_start = |error| report::cannot("start the server", &error);
    runtime.map_err(cannot_start)?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await;
        let listener = listener.map_err(|error| cannot_listen(args.port, &error))?;
        let address = listener.local_addr().map_err(cannot_start)?;
        let greeting = format!("Open http://{address}/ in a browser. Ctrl-C stops the server.\n");
        report::result(&greeting)?;
        connections::serve(listener, Server::new(slots, address.port(), args.time.0).into()).await
    })
}

fn cannot_listen(port: u16, error: &io::Error) -> io::Error {
    let cause = match error.kind() {
        ErrorKind::AddrInUse => "it is in use, perhaps by another forcewin serve".into(),
        _ => report::cause(error),
    };
    let help = "choose another with --port N, or any free one with --port 0";
    io::Error::other(format!("cannot listen on port {port}: {cause}; {help}"))
}
