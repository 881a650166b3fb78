//! The requests of the page, which `forcewin serve` answers too.

use forcewin::Solver;
use forcewin_view::page::{self, History, Refusal, Route, Work};

use crate::host::{self, Cancellable};

pub fn respond(
    name: &str,
    query: &str,
    body: &[u8],
    kept: &mut Option<Solver>,
) -> Result<Vec<u8>, Refusal> {
    let route = Route::named(name).ok_or_else(|| Refusal::bad_input("there is no such request"))?;
    if let Route::Check = route {
        // Drops the tables, since the checker needs their memory.
        *kept = None;
    }
    let most = route.most_bytes(|| solver(kept).memory_limit());
    if body.len() > most {
        return Err(Refusal::too_large(most));
    }
    let time = Some(page::TIME);
    Ok(match route {
        Route::Plain(plain) => plain(body)?.into(),
        Route::File(read) => read(body, query)?,
        Route::Search(search) => {
            let (history, publish) = (&History::from_json(body)?, &mut host::send);
            search(Work { solver: solver(kept), history, time, publish })?.into()
        }
        Route::Proof => page::prove(solver(kept), &History::from_json(body)?.position, time)?,
        Route::Check => {
            let solver = solver(kept);
            page::check(solver, Cancellable(body, solver.watched_by()), time)?.into()
        }
    })
}

fn solver(kept: &mut Option<Solver>) -> &mut Solver {
    kept.get_or_insert_with(|| host::new_solver(host::USUAL_MEMORY))
}
