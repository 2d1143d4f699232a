//! Finds the file-level import graph of Rust, Python, JavaScript, TypeScript and Go code.
