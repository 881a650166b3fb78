//! Values of the options that several commands share.

use std::time::Duration;

const MAX_THREADS: usize = 1024;

/// The help for `--game`.
pub const GAME_HELP: &str = "COLUMNS,ROWS,K[,gravity][,exact], COLUMNS,ROWS,5,renju, or one of \
                             tictactoe, poj1568, connect4, gomoku, gomoku-standard and renju";

/// A length of time, or no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

/// Reads `10s`, `500ms`, `2m`, `1h`, `1.5s`, a bare number of seconds, or `none`.
pub fn time(text: &str) -> Result<TimeLimit, &'static str> {
    const EXPECTED: &str = "expected a time such as 500ms, 10s, 2m or 1h, or `none` for no limit";
    if text.eq_ignore_ascii_case("none") {
        return Ok(TimeLimit(None));
    }
    let unit = if text.ends_with(char::is_alphabetic) { "" } else { "s" };
    match humantime::parse_duration(&format!("0{text}{unit}").to_lowercase()).or(Err(EXPECTED))? {
        Duration::ZERO => Err("the time must be more than zero; for no limit, say `none`"),
        // A limit of more than a century would overflow some clocks, and is as good as none.
        time => Ok(TimeLimit(Some(time).filter(|time| time.as_secs() < u32::MAX.into()))),
    }
}

/// Reads `512k`, `256M`, `64MB` or `1.5GiB` as a number of bytes. Every unit is a power of 1024.
pub fn memory(text: &str) -> Result<usize, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(0) => Err("the size must be more than zero"),
        Ok(bytes) if text.ends_with(char::is_alphabetic) => {
            Ok(bytes.try_into().unwrap_or(usize::MAX))
        }
        _ => Err("expected a size with its unit, such as 512k, 256M or 1G"),
    }
}

/// Reads a number of threads.
pub fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_every_unit() {
        let cases = [("500ms", 500), ("10s", 10_000), ("1.5s", 1500), ("3", 3000), ("2m", 120_000)];
        for (text, millis) in cases.into_iter().chain([("1H", 3_600_000), (".5", 500)]) {
            assert_eq!(time(text), Ok(TimeLimit(Some(Duration::from_millis(millis)))), "{text}");
        }
        assert_eq!(time("none"), Ok(TimeLimit(None)));
        assert_eq!(time(&"9".repeat(15)), Ok(TimeLimit(None)));
        for text in ["", "s", "-1s", "0", "1e3", "nan", "inf", "1.2.3s", "5 parsecs"] {
            assert!(time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_read_in_every_unit() {
        let cases = [("512k", 512 << 10), ("256M", 256 << 20), ("64MB", 64 << 20), ("1G", 1 << 30)];
        for (text, bytes) in cases.into_iter().chain([("1.5GiB", 3 << 29), ("900b", 900)]) {
            assert_eq!(memory(text), Ok(bytes), "{text}");
        }
        for text in ["", "M", "256", "0M", "-1G", "1X"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
