//! The options of a call. Each is taken out as it is read, so that one which is left can be refused.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use forcewin::Question;
use forcewin_view::page::Refusal;
use serde_json::{Map, Value};

pub struct Options(Map<String, Value>);

impl Options {
    pub fn new(json: &str) -> Result<Self, Refusal> {
        serde_json::from_str(json).map(Self).map_err(refuse)
    }

    /// What `read` makes of an option, unless it is missing or null. `kind` says what it should be.
    pub fn take<T>(
        &mut self,
        name: &str,
        kind: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let value = self.0.remove(name).filter(|value| !value.is_null());
        let wrong =
            |value: &Value| refuse(format!("{name} is {kind}, not {:.40}", value.to_string()));
        value.map(|value| read(&value).ok_or_else(|| wrong(&value))).transpose()
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>, Refusal> {
        self.take(name, "true or false", Value::as_bool)
    }

    pub fn whole<T: TryFrom<u64>>(&mut self, name: &str, least: u64) -> Result<Option<T>, Refusal> {
        let read = |value: &Value| value.as_u64().filter(|&it| it >= least)?.try_into().ok();
        self.take(name, &format!("a whole number from {least} on"), read)
    }

    pub fn parsed<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>, Refusal> {
        let parsed = self.take(name, "a string", |value| value.as_str().map(str::parse))?;
        parsed.transpose().map_err(|error| refuse(format!("{name}: {error}")))
    }

    /// So many `seconds` unless it is given. Null, as which Infinity arrives too, is no limit.
    pub fn time(&mut self, seconds: Option<f64>) -> Result<Option<Duration>, Refusal> {
        let usual = seconds.filter(|_| !self.0.contains_key("time"));
        let read = |value: &Value| value.as_f64().filter(|&seconds| seconds > 0.0);
        let seconds = self.take("time", "more than 0 seconds, or null for no limit", read)?;
        Ok(seconds.or(usual).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
    }

    /// The time and the nodes.
    pub fn limits(&mut self, seconds: f64) -> Result<Question, Refusal> {
        Ok(Question::new().time(self.time(Some(seconds))?).nodes(self.whole("nodes", 0)?))
    }

    pub fn memory(&mut self) -> Result<Option<usize>, Refusal> {
        let sizes = parse_size::Config::new().with_binary();
        self.take("memory", "a number of bytes or a size such as \"256M\"", |value| {
            let text = value.as_str().filter(|text| text.ends_with(char::is_alphabetic));
            let bytes = value.as_u64().or_else(|| sizes.parse_size(text?).ok())?;
            (bytes > 0).then(|| bytes.try_into().unwrap_or(usize::MAX))
        })
    }

    pub fn finish(self) -> Result<(), Refusal> {
        let unknown = |name| Err(refuse(format!("there is no option {name:.40} here")));
        self.0.keys().next().map_or(Ok(()), unknown)
    }
}

pub fn refuse(cause: impl Display) -> Refusal {
    Refusal::bad_input(cause.to_string())
}
