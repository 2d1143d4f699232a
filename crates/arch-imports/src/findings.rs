//! All that a scan found out about one file, in the form that the cache keeps: its [`Faults`], and
//! then each [`Link`] with its line. Decoding the links copies nothing.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Origin, Tags, UnresolvedKind, cache::encode};

/// A resolved import. A number is a place in [`Listing::files`](crate::listing::Listing::files).
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Link<'a> {
    File {
        to: usize,
        tags: Tags,
        through: Option<usize>,
    },
    Directory {
        #[serde(borrow)]
        to: Cow<'a, str>,
        tags: Tags,
    },
    External {
        #[serde(borrow)]
        package: Cow<'a, str>,
        tags: Tags,
        origin: Origin,
        /// Whether `package` names something inside the package of another such link.
        is_member: bool,
    },
    Unresolved {
        line: u32,
        #[serde(borrow)]
        specifier: Cow<'a, str>,
        kind: UnresolvedKind,
        expected: Option<String>,
        tags: Tags,
    },
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Faults {
    /// What reading the file met.
    pub(crate) remark: Option<Remark>,
    /// Why linking thinks that there may be more links.
    pub(crate) doubt: Option<String>,
    /// Whether the file turned out to be no source code.
    pub(crate) is_passed_over: bool,
}

/// A fault in a source file, in words.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub(crate) reason: String,
    pub(crate) may_hide_imports: bool,
}

pub(crate) fn encoded(faults: &Faults, links: &[(Link, u32)]) -> Vec<u8> {
    let append = |bytes, link| postcard::to_extend(link, bytes).unwrap_or_default();
    links.iter().fold(encode(faults), append)
}

pub(crate) fn decoded(bytes: &[u8]) -> (Faults, impl Iterator<Item = (Link<'_>, u32)>) {
    let (faults, mut rest) = postcard::take_from_bytes(bytes).unwrap_or_default();
    let links = std::iter::from_fn(move || {
        let link;
        (link, rest) = postcard::take_from_bytes(rest).ok()?;
        Some(link)
    });
    (faults, links)
}
