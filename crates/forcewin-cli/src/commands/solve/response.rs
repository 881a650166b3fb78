//! All that is printed about one job.

use crate::exit::Status;
use crate::report;

#[derive(Default)]
pub struct Response {
    /// For standard output.
    pub output: String,
    /// For standard error.
    pub complaint: Option<String>,
    pub status: Status,
}

impl Response {
    pub fn warning(text: &str) -> Self {
        Self { complaint: Some(report::warning(text)), ..Self::default() }
    }

    /// This answer, and then what has become of its files. A program gets no receipts, and if a file
    /// `takes_stdout` the answer moves, since nothing may follow that.
    pub fn with_receipts(self, receipts: Self, is_json: bool, takes_stdout: bool) -> Self {
        let all =
            self.and(if is_json { Self { output: String::new(), ..receipts } } else { receipts });
        if !takes_stdout {
            return all;
        }
        let complaint = Some(all.output + &all.complaint.unwrap_or_default());
        Self { output: String::new(), complaint, status: all.status }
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
