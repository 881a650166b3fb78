//! The server's addresses. Those under `/api` belong to the page, and change with it.

use std::sync::Arc;
use std::time::Duration;

use forcewin::internal::search_thread;
use forcewin_view::json::to_line;
use forcewin_view::page::{self, History, Refusal, Route, Work};
use futures_util::{StreamExt, stream};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Bytes, Frame, Incoming};
use hyper::{Method, Request, StatusCode};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot, watch};
use tokio::time::timeout;

use super::guard;
use super::response::{Rejection, Response, json, typed, whole};
use super::slots::{Slots, Ticket};
use super::upload::receive;

/// A search that has nothing else to say tells its nodes so often.
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

/// How many records, and how many proofs, may be in memory at once.
const MOST_BULKY: usize = 2;
const WAIT_FOR_ROOM: Duration = Duration::from_secs(10);

pub struct Server {
    port: u16,
    /// For each search.
    pub time: Option<Duration>,
    slots: Arc<Slots>,
    records: Arc<Semaphore>,
    proofs: Arc<Semaphore>,
}

/// The lines of a search. Only the latest is kept, so a slow client misses nothing and holds up nothing.
struct Lines {
    latest: watch::Receiver<Result<String, Refusal>>,
    ticket: Ticket,
}

/// A proof, which keeps its room until it has been sent.
struct Download {
    file: Vec<u8>,
    _room: Option<OwnedSemaphorePermit>,
}

impl Server {
    pub fn new(slots: Arc<Slots>, port: u16, time: Option<Duration>) -> Self {
        let [records, proofs] = [(); 2].map(|()| Arc::new(Semaphore::new(MOST_BULKY)));
        Self { port, time, slots, records, proofs }
    }

    pub async fn respond(&self, request: Request<Incoming>) -> Response {
        guard::seal(self.route(request).await.unwrap_or_else(Rejection::into_response))
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Response, Rejection> {
        guard::admit(request.headers(), self.port)?;
        let path = request.uri().path();
        match (request.method(), path.strip_prefix("/api/").and_then(Route::named)) {
            (&Method::POST, Some(route)) => self.api(route, request).await,
            (&Method::GET | &Method::HEAD, None) => match forcewin_page::find(path) {
                Some((kind, body)) => Ok(whole(kind, body)),
                None => Err(Rejection::new(StatusCode::NOT_FOUND, "there is no such page")),
            },
            _ => Err(Rejection::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "this address takes no such request",
            )),
        }
    }

    async fn api(&self, route: Route, request: Request<Incoming>) -> Result<Response, Rejection> {
        let room = match route {
            Route::File(_) => Some(room(&self.records).await?),
            Route::Proof | Route::Check => Some(room(&self.proofs).await?),
            Route::Plain(_) | Route::Search(_) => None,
        };
        let (query, time) = (request.uri().query().unwrap_or_default().to_owned(), self.time);
        let body = receive(request.into_body(), route.most_bytes(|| self.slots.memory())).await?;
        Ok(match route {
            Route::Plain(plain) => json(plain(&body)?),
            Route::Search(search) => self.search(search, History::from_json(&body)?).await?,
            Route::File(read) => {
                // A long record takes long enough to hold up the other connections.
                let (sender, receiver) = oneshot::channel();
                let read = move || drop((sender.send(read(&body, &query)), body, room));
                search_thread().spawn(read).map_err(|_| Refusal::busy())?;
                whole("application/octet-stream", receiver.await.map_err(|_| Refusal::busy())??)
            }
            Route::Proof => {
                let position = History::from_json(&body)?.position;
                let proved = self.slots.run(Some(position.game()), move |solver| {
                    Ok(Download { file: page::prove(solver, &position, time)?, _room: room })
                });
                whole("application/octet-stream", Bytes::from_owner(proved.await?))
            }
            Route::Check => {
                let check = move |like: &mut _| (page::check(like, &body[..], time), room).0;
                json(self.slots.run(None, check).await?)
            }
        })
    }

    /// A refusal gets its status if it is the first line.
    async fn search(
        &self,
        search: fn(Work<'_>) -> Result<String, Refusal>,
        history: History,
    ) -> Result<Response, Refusal> {
        let ((sender, latest), time) = (watch::channel(Ok(String::new())), self.time);
        let started = self.slots.start(Some(history.position.game()), move |solver| {
            let publish = &mut |line| drop(sender.send(Ok(line)));
            drop(sender.send(search(Work { solver, history: &history, time, publish })));
        });
        let mut lines = Lines { latest, ticket: started.await? };
        let first = lines.next().await.ok_or_else(Refusal::busy)??;
        let rest = stream::unfold(lines, |mut lines| async {
            Some((lines.next().await?.unwrap_or_else(|refusal| to_line(&refusal)), lines))
        });
        let frames = stream::iter([first]).chain(rest).map(|line| Ok(Frame::data(line.into())));
        Ok(typed("application/x-ndjson", StreamBody::new(frames).boxed_unsync()))
    }
}

impl Lines {
    async fn next(&mut self) -> Option<Result<String, Refusal>> {
        match timeout(PROGRESS_EVERY, self.latest.changed()).await {
            Ok(changed) => changed.ok().map(|()| self.latest.borrow_and_update().clone()),
            Err(_) => Some(Ok(page::progress(self.ticket.nodes()))),
        }
    }
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

async fn room(permits: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit, Refusal> {
    let permit = timeout(WAIT_FOR_ROOM, permits.clone().acquire_owned()).await;
    permit.ok().and_then(Result::ok).ok_or_else(Refusal::busy)
}
