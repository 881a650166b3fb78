//! The server's addresses. Those under `/api` belong to the page, and change with it.

use std::sync::Arc;
use std::time::Duration;

use forcewin::internal::search_thread;
use forcewin::{Position, Solver};
use forcewin_view::page::{self, Cause, History, Refusal};
use futures_util::stream;
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Bytes, Frame, Incoming};
use hyper::{Method, Request, StatusCode};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot, watch};
use tokio::time::timeout;

use super::response::{Rejection, Response, json, typed, whole};
use super::slots::Slots;
use super::upload::receive;
use super::{assets, guard};

/// Several times the largest board with all its moves.
const MOST_JSON_BYTES: usize = 16 << 10;
const MOST_RECORD_BYTES: usize = 2 << 20;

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

#[derive(Clone, Copy)]
enum Route {
    View,
    Read,
    Edit,
    Analyse,
    /// A question that gains from a solver that knows the game.
    Ask(fn(&mut Solver, &History, Option<Duration>) -> Result<String, Refusal>),
    Trace,
    Proof,
}

/// A proof, which keeps its room until it has been sent.
struct Download {
    text: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

impl Route {
    fn at(path: &str) -> Option<Self> {
        Some(match path.strip_prefix("/api/")? {
            "view" => Self::View,
            "read" => Self::Read,
            "edit" => Self::Edit,
            "analyse" => Self::Analyse,
            "reply" => Self::Ask(page::reply),
            "why" => Self::Ask(page::why),
            "why-last" => Self::Ask(page::why_last),
            "trace" => Self::Trace,
            "proof" => Self::Proof,
            _ => return None,
        })
    }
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
        match (request.method(), Route::at(path)) {
            (&Method::POST, Some(route)) => self.api(route, request).await,
            (&Method::GET | &Method::HEAD, None) => match assets::find(path) {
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
        let body = async |request: Request<_>| receive(request.into_body(), MOST_JSON_BYTES).await;
        let history =
            async |request| Ok::<_, Rejection>(History::from_json(&body(request).await?)?);
        let time = self.time;
        Ok(match route {
            Route::View => json(page::view(&history(request).await?)),
            Route::Read => json(self.read(request).await?),
            Route::Edit => json(page::edit(&body(request).await?)?),
            Route::Analyse => self.analyse(history(request).await?.position).await?,
            Route::Ask(ask) => {
                let history = history(request).await?;
                let game = Some(history.position.game());
                json(self.slots.run(game, move |solver| ask(solver, &history, time)).await?)
            }
            Route::Trace => {
                let position = history(request).await?.position;
                json(
                    self.slots
                        .run(None, move |solver| page::trace(solver, &position, time))
                        .await?,
                )
            }
            Route::Proof => self.prove(history(request).await?.position).await?,
        })
    }

    async fn read(&self, request: Request<Incoming>) -> Result<String, Rejection> {
        let query = request.uri().query().unwrap_or_default();
        let game = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "game");
        let showing = game.and_then(|(_, name)| name.parse().ok());
        let permit = room(&self.records).await?;
        let bytes = receive(request.into_body(), MOST_RECORD_BYTES).await?;
        // A long record takes long enough to hold up the other connections.
        let (sender, receiver) = oneshot::channel();
        let reader = search_thread().spawn(move || {
            drop((sender.send(page::read(&bytes, showing)), bytes, permit));
        });
        reader.map_err(|_| Refusal::busy())?;
        Ok(receiver.await.map_err(|_| Refusal::busy())??)
    }

    async fn analyse(&self, position: Position) -> Result<Response, Refusal> {
        // Only the latest line is kept, so a slow client misses nothing and holds up nothing.
        let ((sender, receiver), time) = (watch::channel(String::new()), self.time);
        let started = self.slots.start(Some(position.game()), move |solver| {
            page::survey(solver, &position, time, &mut |line| drop(sender.send(line)));
        });
        let lines = stream::unfold((receiver, started.await?), |(mut receiver, ticket)| async {
            receiver.changed().await.ok()?;
            let line = Bytes::from(receiver.borrow_and_update().clone());
            Some((Ok(Frame::data(line)), (receiver, ticket)))
        });
        Ok(typed("application/x-ndjson", StreamBody::new(lines).boxed_unsync()))
    }

    async fn prove(&self, position: Position) -> Result<Response, Refusal> {
        let (room, time) = (room(&self.proofs).await?, self.time);
        let proved =
            self.slots.run(None, move |solver| match page::prove(solver, &position, time) {
                Ok(text) => Ok(Download { text, _room: room }),
                Err(busy @ Refusal { cause: Cause::Busy, .. }) => Err(busy),
                Err(refusal) => {
                    Err(refusal
                        .help(format!("this command would write it: {}", command(&position))))
                }
            });
        Ok(whole("text/plain; charset=utf-8", Bytes::from_owner(proved.await?)))
    }
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.text
    }
}

async fn room(permits: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit, Refusal> {
    let permit = timeout(WAIT_FOR_ROOM, permits.clone().acquire_owned()).await;
    permit.ok().and_then(Result::ok).ok_or_else(Refusal::busy)
}

fn command(position: &Position) -> String {
    let (game, turn) = (position.game(), position.turn());
    let board = if position.stone_count() == 0 { "empty".into() } else { position.to_string() };
    format!("forcewin solve --game {game} --turn {turn} --time none --proof proof.gz {board}")
}
