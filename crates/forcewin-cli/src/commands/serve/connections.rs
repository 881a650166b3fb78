//! Accepting connections, and seeing to it that they do not pile up.
//!
//! Each carries one request. When its client goes away the request's future is dropped, and that
//! stops its search.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use forcewin_view::page::PROOF_PATIENCE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::routes::Server;

/// A connection beyond this number closes the oldest, so that idle clients cannot lock the page out.
const MOST_CONNECTIONS: usize = 128;

const HEAD_TIME: Duration = Duration::from_secs(10);

/// A browser also sends the cookies of every other server on this machine.
const HEAD_BYTES: usize = 32 << 10;

/// What a connection may take beyond its search: to send, to queue and to receive.
const SLACK: Duration = Duration::from_secs(60);

/// The pause after a failure to accept, such as for want of file descriptors.
const BREATHER: Duration = Duration::from_millis(20);

pub async fn serve(listener: TcpListener, server: Arc<Server>) -> ! {
    let lifetime = server
        .time
        .map_or(Duration::MAX, |time| time.saturating_mul(PROOF_PATIENCE).saturating_add(SLACK));
    let mut open: VecDeque<JoinHandle<()>> = VecDeque::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(BREATHER).await;
            continue;
        };
        open.retain(|connection| !connection.is_finished());
        if open.len() == MOST_CONNECTIONS
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
        }
        open.push_back(tokio::spawn(converse(stream, server.clone(), lifetime)));
        // In a burst, quick requests must get their answers before they count as the oldest.
        tokio::task::yield_now().await;
    }
}

async fn converse(stream: TcpStream, server: Arc<Server>, lifetime: Duration) {
    // Without it, a line of an analysis might only come a little late.
    let _ = stream.set_nodelay(true);
    let service =
        service_fn(|request| async { Ok::<_, Infallible>(server.respond(request).await) });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    // A connection that fails or lingers concerns only its own client.
    let _ = timeout(lifetime, connection).await;
}
