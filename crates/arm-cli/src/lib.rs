//! What the commands share: exit status, errors, output, progress and completions.
