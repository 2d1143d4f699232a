//! Maps from specifiers to paths: `exports` and `imports` in `package.json`, `paths` in `tsconfig.json`.

use serde_json::{Map, Value};

/// The paths that `map` offers for `specifier`, best first. `None` if no key matches.
///
/// An exact key wins, and then the pattern with the longest prefix. No condition is preferred,
/// except that declarations come last: the first path that is in the tree will do.
pub(super) fn targets(map: &Map<String, Value>, specifier: &str) -> Option<Vec<String>> {
    let by_pattern = || {
        let matches = map.iter().filter_map(|(key, value)| {
            let (prefix, suffix) = key.split_once('*')?;
            let matched = specifier.strip_prefix(prefix)?.strip_suffix(suffix)?;
            Some(((prefix.len(), key.len()), value, matched))
        });
        matches.max_by_key(|&(length, ..)| length).map(|(_, value, matched)| (value, matched))
    };
    let (value, matched) = map.get(specifier).map(|value| (value, "")).or_else(by_pattern)?;
    Some(leaves(value).into_iter().map(|path| path.replace('*', matched)).collect())
}

/// The strings in a value, through arrays and conditions.
pub(super) fn leaves(value: &Value) -> Vec<&str> {
    match value {
        Value::String(path) => vec![path],
        Value::Array(choices) => choices.iter().flat_map(leaves).collect(),
        Value::Object(conditions) => {
            let code = conditions.iter().filter(|(name, _)| *name != "types").map(|(_, it)| it);
            code.chain(conditions.get("types")).flat_map(leaves).collect()
        }
        _ => Vec::new(),
    }
}
