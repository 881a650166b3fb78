//! Keeping other sites away from the server, and their content away from the page.

use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{HeaderMap, StatusCode};

use super::response::{Rejection, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
                      connect-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The port that browsers leave out of an address.
const HTTP_PORT: u16 = 80;

/// Lets only our own page's requests in.
pub fn admit(headers: &HeaderMap, port: u16) -> Result<(), Rejection> {
    let Some(cause) = stranger(headers, port) else { return Ok(()) };
    Err(Rejection::new(StatusCode::FORBIDDEN, cause).help(format!("open http://127.0.0.1:{port}/")))
}

/// Adds the headers that every response has.
pub fn seal(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Why a request does not come from our page, if it does not.
///
/// `Origin` gives away another site's script, and `Host` a site that has pointed its own name at
/// this machine.
fn stranger(headers: &HeaderMap, port: u16) -> Option<&'static str> {
    let are_ours = |name: HeaderName, scheme: &str| {
        headers.get_all(name).iter().all(|value| {
            let authority = value.to_str().ok().and_then(|text| text.strip_prefix(scheme));
            authority.is_some_and(|authority| is_ours(authority, port))
        })
    };
    if !headers.contains_key(header::HOST) || !are_ours(header::HOST, "") {
        Some("this server answers only at its own address")
    } else if !are_ours(header::ORIGIN, "http://") {
        Some("this server answers only its own page")
    } else {
        None
    }
}

fn is_ours(authority: &str, port: u16) -> bool {
    let host = authority.strip_suffix(&format!(":{port}"));
    let host = host.or((port == HTTP_PORT).then_some(authority));
    host.is_some_and(|host| host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
}
