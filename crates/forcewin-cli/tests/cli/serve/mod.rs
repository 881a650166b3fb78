//! The server of `forcewin serve`, spoken to as the page does.

mod bounds;
mod client;
mod editing;
mod guards;
mod reading;
mod searches;

use serde_json::Value;

use client::{Response, Server};

const PROGRESS: &str = "{\"searched\":";

impl Server {
    /// The answer to a request that must succeed, or its last line.
    fn ask(&self, route: &str, spec: &str) -> Value {
        let response = self.post(route, spec);
        assert_eq!(response.status, 200, "{route} {spec}: {}", response.body);
        response.lines().pop().unwrap()
    }
}

impl Response {
    /// All but those that only tell the progress.
    fn lines(&self) -> Vec<Value> {
        let lines = self.body.lines().filter(|line| !line.starts_with(PROGRESS));
        lines.map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// Checks the status and the cause of an error, and gives all of it.
    #[track_caller]
    fn refusal(&self, status: u16, cause: &str) -> Value {
        // A search that has taken long has sent its status already.
        assert!(self.status == status || self.body.starts_with(PROGRESS), "{}", self.body);
        let error = self.lines().remove(0);
        assert!(error["error"].as_str().unwrap().contains(cause), "{error}");
        error
    }
}

/// One field of each object in a list.
fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
