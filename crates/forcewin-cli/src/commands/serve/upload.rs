//! Receiving the body of a request, within bounds.

use std::time::Duration;

use forcewin_view::page::Refusal;
use http_body_util::BodyExt;
use hyper::StatusCode;
use hyper::body::Incoming;
use tokio::time::timeout;

use super::response::Rejection;

const BODY_TIME: Duration = Duration::from_secs(10);

/// The whole body, if it has at most `most` bytes and comes in time.
pub async fn receive(body: Incoming, most: usize) -> Result<Vec<u8>, Rejection> {
    let too_slow = |_| Rejection::new(StatusCode::REQUEST_TIMEOUT, "the request took too long");
    timeout(BODY_TIME, collect(body, most)).await.map_err(too_slow)?
}

async fn collect(mut body: Incoming, most: usize) -> Result<Vec<u8>, Rejection> {
    let mut kept = Some(Vec::new());
    // What is too much is still read, since a browser that cannot finish sending shows no answer.
    while let Some(frame) = body.frame().await {
        let frame = frame
            .map_err(|_| Rejection::new(StatusCode::BAD_REQUEST, "the request was cut off"))?;
        let chunk = frame.into_data().unwrap_or_default();
        kept = kept.filter(|bytes| bytes.len() + chunk.len() <= most);
        if let Some(bytes) = &mut kept {
            bytes.extend_from_slice(&chunk);
        }
    }
    Ok(kept.ok_or_else(|| Refusal::too_large(most))?)
}
