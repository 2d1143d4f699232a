//! Instants in time.

use std::{fmt, str::FromStr, time::Duration};

use time::{OffsetDateTime, UtcDateTime, format_description::well_known::Rfc3339};

use crate::string_form::string_form;

/// An instant in the years 0 to 9999. It is read from RFC 3339 and displayed in UTC, to the
/// second, with milliseconds if it has any.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Timestamp(UtcDateTime);

/// Text that is not a [`Timestamp`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an RFC 3339 time such as 2026-09-19T10:04:05Z")]
pub struct TimestampError(String);

impl Timestamp {
    /// The system clock's time.
    pub fn now() -> Self {
        Self(UtcDateTime::now())
    }

    /// Reads an RFC 3339 time, or a plain `YYYY-MM-DD` as the start of that day in UTC.
    pub fn parse_time_or_date(text: &str) -> Result<Self, TimestampError> {
        text.parse().or_else(|error| format!("{text}T00:00:00Z").parse().map_err(|_| error))
    }

    /// The instant that many seconds after 1970 began, if it is in range.
    pub fn from_unix_seconds(seconds: i64) -> Option<Self> {
        Self::in_range(UtcDateTime::from_unix_timestamp(seconds).ok()?)
    }

    /// Whole seconds since 1970 began.
    pub fn unix_seconds(self) -> i64 {
        self.0.unix_timestamp()
    }

    /// The instant `span` earlier, if it is in range.
    pub fn checked_sub(self, span: Duration) -> Option<Self> {
        Self::in_range(self.0.checked_sub(span.try_into().ok()?)?)
    }

    /// The time that passed since `earlier`. `None` if that is in fact later.
    pub fn since(self, earlier: Self) -> Option<Duration> {
        (self.0 - earlier.0).try_into().ok()
    }

    /// The day in UTC: `2026-09-19`.
    pub fn to_date(self) -> String {
        self.0.date().to_string()
    }

    /// Cut to the second: `2026-09-19T10:04:05Z`.
    pub fn to_seconds(self) -> String {
        self.with_fraction(format_args!(""))
    }

    /// Cut to the millisecond: `2026-09-19T10:04:05.123Z`.
    pub fn to_millis(self) -> String {
        self.with_fraction(format_args!(".{:03}", self.0.millisecond()))
    }

    fn with_fraction(self, fraction: fmt::Arguments<'_>) -> String {
        let (hour, minute, second) = self.0.as_hms();
        format!("{}T{hour:02}:{minute:02}:{second:02}{fraction}Z", self.0.date())
    }

    fn in_range(time: UtcDateTime) -> Option<Self> {
        (0..=9999).contains(&time.year()).then_some(Self(time))
    }
}

impl FromStr for Timestamp {
    type Err = TimestampError;

    fn from_str(text: &str) -> Result<Self, TimestampError> {
        OffsetDateTime::parse(text, &Rfc3339)
            .ok()
            .and_then(OffsetDateTime::checked_to_utc)
            .and_then(Self::in_range)
            .ok_or_else(|| TimestampError(text.to_owned()))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if self.0.millisecond() == 0 { self.to_seconds() } else { self.to_millis() })
    }
}

string_form!(Timestamp, { "type": "string", "format": "date-time" });

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_instant_are_equal() {
        for text in [
            "2026-09-19T00:00:00Z",
            "2026-09-19t00:00:00.000z",
            "2026-09-19 02:00:00+02:00",
            "2026-09-19",
        ] {
            let time = Timestamp::parse_time_or_date(text).unwrap();
            assert_eq!(time.to_millis(), "2026-09-19T00:00:00.000Z", "{text}");
        }
    }

    #[test]
    fn ambiguous_and_out_of_range_times_are_refused() {
        for text in [
            "01/02/2026",
            "2026-09-19T10:00:00",
            "9999-12-31T23:59:59-12:00",
            "0000-01-01T00:00:00+12:00",
        ] {
            assert_eq!(Timestamp::parse_time_or_date(text), Err(TimestampError(text.into())));
        }
        assert_eq!(Timestamp::now().checked_sub(Duration::MAX), None);
    }
}
