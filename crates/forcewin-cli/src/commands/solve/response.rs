//! All that is printed about one job.

use crate::exit::Status;

#[derive(Default)]
pub struct Response {
    /// For standard output.
    pub output: String,
    /// For standard error.
    pub complaint: Option<String>,
    pub status: Status,
}

impl Response {
    /// This response, and then `next`.
    pub fn and(self, next: Self) -> Self {
        Self {
            output: self.output + &next.output,
            complaint: self.complaint.into_iter().chain(next.complaint).reduce(|a, b| a + &b),
            status: self.status.max(next.status),
        }
    }
}
