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
    /// Nothing may follow a file on standard output, so then the answer moves.
    pub fn on_stderr(self) -> Self {
        let complaint = Some(self.output + &self.complaint.unwrap_or_default());
        Self { output: String::new(), complaint, status: self.status }
    }

    /// This response, and then `next`.
    pub fn and(self, next: Self) -> Self {
        Self {
            output: self.output + &next.output,
            complaint: self.complaint.into_iter().chain(next.complaint).reduce(|a, b| a + &b),
            status: self.status.max(next.status),
        }
    }
}
