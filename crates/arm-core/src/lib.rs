//! Shared values and plumbing: digests, commit ids, paths, time, JSON files and redaction.
