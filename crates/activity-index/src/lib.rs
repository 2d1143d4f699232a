//! Reads, verifies, indexes and queries the log of commands that an agent ran.
