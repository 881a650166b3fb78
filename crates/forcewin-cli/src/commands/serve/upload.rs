//! Receiving the body of a request, within bounds.

use std::time::Duration;

use axum::body::Body;
use axum::http::StatusCode;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::refusal::Refusal;

const BODY_TIME: Duration = Duration::from_secs(10);
/// Several times the largest board with all its moves.
const MOST_JSON_BYTES: usize = 16 << 10;

/// The body as JSON. An error calls it by its `name`.
pub async fn json<T: DeserializeOwned>(body: Body, name: &str) -> Result<T, Refusal> {
    serde_json::from_slice(&receive(body, MOST_JSON_BYTES).await?)
        .map_err(|error| Refusal::bad_input(format!("this is no {name}: {error}")))
}

/// The whole body, if it has at most `most` bytes and comes in time.
pub async fn receive(body: Body, most: usize) -> Result<Vec<u8>, Refusal> {
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long");
    timeout(BODY_TIME, collect(body, most)).await.map_err(too_slow)?
}

async fn collect(body: Body, most: usize) -> Result<Vec<u8>, Refusal> {
    let (mut chunks, mut kept) = (body.into_data_stream(), Some(Vec::new()));
    // What is too much is still read, since a browser that cannot finish sending shows no answer.
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Refusal::bad_input("the request was cut off"))?;
        kept = kept.filter(|bytes| bytes.len() + chunk.len() <= most);
        if let Some(bytes) = &mut kept {
            bytes.extend_from_slice(&chunk);
        }
    }
    kept.ok_or_else(|| {
        let cause = format!("this is too large: the page takes at most {}", size(most));
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause).help("give one position or one game")
    })
}

/// Writes `16 KB` or `2 MB`.
pub fn size(bytes: usize) -> String {
    match bytes >> 20 {
        0 => format!("{} KB", bytes >> 10),
        megabytes => format!("{megabytes} MB"),
    }
}
