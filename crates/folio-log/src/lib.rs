//! A structured activity log that stays out of git unless capture is on.
