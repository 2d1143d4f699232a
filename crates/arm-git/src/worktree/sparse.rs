//! Which paths belong to a sparse checkout.

use gix::{
    bstr::BStr,
    glob::pattern::Case,
    ignore::{Search, search::Ignore},
};

use super::Disk;
use crate::{Repository, Result, error::Context};

/// The patterns of a sparse checkout. Those of cone mode are ordinary patterns too.
pub(super) struct Sparse {
    patterns: Search,
    case: Case,
}

impl Sparse {
    /// `None` for a full checkout.
    pub(super) fn of(repo: &Repository, disk: &Disk) -> Result<Option<Self>> {
        let file = repo.git_dir().join("info/sparse-checkout");
        if repo.config_bool("core.sparseCheckout")? != Some(true) || !file.exists() {
            return Ok(None);
        }
        let mut patterns = Search::default();
        std::fs::read(&file)
            .and_then(|text| patterns.add_patterns_buffer(&text, &file, None, Ignore::default()))
            .context(format_args!("read {file}"))?;
        let case = if disk.ignores_case { Case::Fold } else { Case::Sensitive };
        Ok(Some(Self { patterns, case }))
    }

    /// The file's own match decides, or else that of the nearest directory which has one.
    pub(super) fn includes(&self, file: &[u8]) -> bool {
        let directories = memchr::memrchr_iter(b'/', file).map(|slash| (&file[..slash], true));
        std::iter::once((file, false))
            .chain(directories)
            .find_map(|(path, is_dir)| {
                self.patterns.pattern_matching_relative_path(
                    BStr::new(path),
                    Some(is_dir),
                    self.case,
                )
            })
            .is_some_and(|found| !found.pattern.is_negative())
    }
}
