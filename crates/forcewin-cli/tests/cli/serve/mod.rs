//! The server of `forcewin serve`, spoken to as the page does.

mod bounds;
mod client;
mod editing;
mod guards;
mod reading;
mod searches;

use serde_json::Value;

use client::{Response, Server};

impl Server {
    /// The answer to a request that must succeed, or its last line.
    fn ask(&self, route: &str, spec: &str) -> Value {
        let response = self.post(route, spec);
        assert_eq!(response.status, 200, "{route} {spec}: {}", response.body);
        response.lines().pop().unwrap()
    }
}

impl Response {
    fn lines(&self) -> Vec<Value> {
        self.body.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// Checks the status and the cause of an error, and gives all of it.
    #[track_caller]
    fn refusal(&self, status: u16, cause: &str) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        let error = self.lines().remove(0);
        assert!(error["error"].as_str().unwrap().contains(cause), "{error}");
        error
    }
}

/// One field of each object in a list.
fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
