//! What goes back to the browser.

use std::convert::Infallible;

use forcewin_view::json::to_line;
use forcewin_view::page::{Cause, Refusal};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};

pub type Body = UnsyncBoxBody<Bytes, Infallible>;
pub type Response = hyper::Response<Body>;

/// A refusal, with its status.
pub struct Rejection(pub StatusCode, pub Box<Refusal>);

pub fn typed(kind: &'static str, body: Body) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

pub fn whole(kind: &'static str, bytes: impl Into<Bytes>) -> Response {
    typed(kind, Full::new(bytes.into()).boxed_unsync())
}

pub fn json(line: String) -> Response {
    whole("application/json", line)
}

impl Rejection {
    pub fn new(status: StatusCode, cause: &str) -> Self {
        Self(status, Refusal::bad_input(cause).into())
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self(self.0, self.1.help(help).into())
    }

    pub fn into_response(self) -> Response {
        let mut response = json(to_line(&self.1));
        *response.status_mut() = self.0;
        response
    }
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.cause {
            Cause::BadInput => StatusCode::BAD_REQUEST,
            Cause::TooHard => StatusCode::UNPROCESSABLE_ENTITY,
            Cause::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Cause::Busy => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, refusal.into())
    }
}
