//! The server's addresses. Those under `/api` belong to the page, and change with it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{RawQuery, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use futures_util::stream;
use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot, watch};
use tokio::time::timeout;

use super::lanes::Lanes;
use super::refusal::Refusal;
use super::spec::{self, History};
use super::view::View;
use super::{analysis, assets, edit, guard, proof, read, reply, trace, upload, why};
use crate::{json, threads};

/// How many records, and how many proofs, may be in memory at once.
const MOST_BULKY: usize = 2;
const WAIT_FOR_ROOM: Duration = Duration::from_secs(10);

#[derive(Clone)]
struct Server {
    lanes: Arc<Lanes>,
    records: Arc<Semaphore>,
    proofs: Arc<Semaphore>,
}

pub struct Json<T>(pub T);

type Answer<T> = Result<Json<T>, Refusal>;

pub fn router(lanes: Arc<Lanes>, port: u16) -> Router {
    let [records, proofs] = [(); 2].map(|()| Arc::new(Semaphore::new(MOST_BULKY)));
    Router::new()
        .route("/api/view", post(view))
        .route("/api/read", post(read))
        .route("/api/edit", post(edit))
        .route("/api/analyse", post(analyse))
        .route("/api/reply", post(reply))
        .route("/api/why", post(why))
        .route("/api/why-last", post(why_last))
        .route("/api/trace", post(trace))
        .route("/api/proof", post(proof))
        .method_not_allowed_fallback(wrong_method)
        .fallback_service(get(asset).fallback(wrong_method))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Server { lanes, records, proofs })
}

async fn asset(uri: Uri) -> Result<Response, Refusal> {
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such page");
    let (kind, body) = assets::find(uri.path()).ok_or_else(missing)?;
    Ok(typed(kind, body))
}

async fn wrong_method() -> Refusal {
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this address takes no such request")
}

async fn view(history: History) -> Json<View> {
    Json(View::new(&history))
}

async fn read(
    State(server): State<Server>,
    RawQuery(query): RawQuery,
    body: Body,
) -> Answer<read::Reading> {
    let query = query.unwrap_or_default();
    let game = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "game");
    let showing = game.and_then(|(_, name)| spec::parse(&name).ok());
    let permit = room(server.records).await?;
    let bytes = upload::receive(body, read::MOST_BYTES).await?;
    // A long record takes long enough to hold up the other connections.
    let (sender, receiver) = oneshot::channel();
    let reader = threads::worker().spawn(move || {
        drop((sender.send(read::read(&bytes, showing)), bytes, permit));
    });
    reader.map_err(|_| Refusal::busy())?;
    receiver.await.map_err(|_| Refusal::busy())?.map(Json)
}

async fn edit(body: Body) -> Answer<String> {
    edit::edit(&upload::json(body, "click").await?).map(Json)
}

async fn analyse(State(server): State<Server>, history: History) -> Result<Response, Refusal> {
    // Only the latest line is kept, so a slow client misses nothing and holds up nothing.
    let (sender, receiver) = watch::channel(String::new());
    let position = history.position;
    let started = server.lanes.start(Some(position.game()), move |search| {
        analysis::analyse(&position, search, |line| drop(sender.send(line)));
    });
    let lines = stream::unfold((receiver, started.await?), |(mut receiver, ticket)| async {
        receiver.changed().await.ok()?;
        let line = receiver.borrow_and_update().clone();
        Some((Ok::<_, Infallible>(line), (receiver, ticket)))
    });
    Ok(typed("application/x-ndjson", Body::from_stream(lines)))
}

async fn reply(State(server): State<Server>, history: History) -> Answer<reply::Reply> {
    let (game, position) = (history.start.game(), history.position);
    server.lanes.run(Some(game), move |search| reply::reply(&position, search)).await.map(Json)
}

async fn why(State(server): State<Server>, history: History) -> Answer<why::Why> {
    let (game, position) = (history.start.game(), history.position);
    server
        .lanes
        .run(Some(game), move |search| Ok(why::why(&position, None, search)))
        .await
        .map(Json)
}

/// Why the last move wins or fails.
async fn why_last(State(server): State<Server>, history: History) -> Answer<why::Why> {
    let (before, cell) =
        history.last_move().ok_or_else(|| Refusal::bad_input("no move has been played"))?;
    let game = Some(before.game());
    server.lanes.run(game, move |search| Ok(why::why(&before, Some(cell), search))).await.map(Json)
}

async fn trace(State(server): State<Server>, history: History) -> Answer<trace::Trace> {
    server.lanes.run(None, move |search| trace::trace(&history.position, search)).await.map(Json)
}

async fn proof(State(server): State<Server>, history: History) -> Result<Response, Refusal> {
    let permit = room(server.proofs).await?;
    let proof = server.lanes.run(None, move |s| proof::prove(&history.position, s, permit)).await?;
    Ok(typed("text/plain; charset=utf-8", Bytes::from_owner(proof)))
}

async fn room(permits: Arc<Semaphore>) -> Result<OwnedSemaphorePermit, Refusal> {
    let permit = timeout(WAIT_FOR_ROOM, permits.acquire_owned()).await;
    permit.ok().and_then(Result::ok).ok_or_else(Refusal::busy)
}

fn typed(kind: &'static str, body: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, kind)], body.into()).into_response()
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        typed("application/json", json::to_line(&self.0))
    }
}
