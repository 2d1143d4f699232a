//! The JSON Schemas that a binary prints, and the copies in the docs.

use std::{collections::BTreeMap, path::PathBuf};

use camino::{Utf8Path, Utf8PathBuf};

use crate::{Run, sealed, snapshot};

/// `docs/schemas/BINARY`, where the schemas of `binary` are kept.
pub fn schema_directory(binary: &Utf8Path) -> Utf8PathBuf {
    let docs = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/schemas");
    docs.join(binary.file_name().unwrap())
}

/// Each schema that `binary` prints, by the name of its file.
pub fn printed_schemas(binary: &Utf8Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let schema =
        |name: Option<&str>| sealed(binary).arg("schema").args(name).run().expect_status(0).stdout;
    let file = |name| (format!("{name}.json").into(), schema(Some(name)).into_bytes());
    schema(None).lines().map(file).collect()
}

/// Fails the test unless the docs have exactly the schemas that `binary` prints.
#[track_caller]
pub fn assert_schemas_are_current(binary: &str) {
    let is_current = snapshot(&schema_directory(binary.into())) == printed_schemas(binary.into());
    assert!(is_current, "the schemas of {binary} changed; run `cargo xtask schemas`");
}
