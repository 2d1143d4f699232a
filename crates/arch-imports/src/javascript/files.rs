//! The file that a path stands for, once extensions and `index` files are tried.

use arm_core::RepoPath;

use crate::tree::{Tree, child};

const TYPESCRIPT: [&str; 4] = [".ts", ".tsx", ".mts", ".cts"];
const JAVASCRIPT: [&str; 4] = [".js", ".jsx", ".mjs", ".cjs"];
const LAST_RESORT: [&str; 5] = [".d.ts", ".d.mts", ".json", ".vue", ".svelte"];

/// The extension of a compiled file, and those of the sources that it can come from.
const SOURCES: [(&str, &[&str]); 4] = [
    (".js", &[".ts", ".tsx"]),
    (".jsx", &[".tsx", ".ts"]),
    (".mjs", &[".mts"]),
    (".cjs", &[".cts"]),
];

/// What else a compiled file's name can stand for, if neither it nor a source is there.
const STAND_INS: [(&str, &[&str]); 3] =
    [(".js", &[".jsx", ".d.ts"]), (".mjs", &[".d.mts"]), (".cjs", &[".d.cts"])];

/// Where build tools put their output, and the names of the formats that they put below that.
const OUTPUT_DIRECTORIES: [&str; 11] =
    ["build", "cjs", "commonjs", "dist", "es", "esm", "lib", "module", "out", "src", "types"];

#[derive(Clone, Copy)]
pub(super) struct Files<'a> {
    pub(super) tree: &'a Tree<'a>,
    /// Whether `a.ts` is preferred to `a.js`.
    pub(super) is_for_typescript: bool,
}

impl<'a> Files<'a> {
    /// The file at `path`, unless its `spelling` can only be that of a directory.
    pub(super) fn file_at(self, path: &RepoPath, spelling: &str) -> Option<&'a RepoPath> {
        let is_directory = matches!(spelling.rsplit('/').next(), Some("" | "." | ".."));
        if is_directory { None } else { self.file(path.as_str()) }
    }

    pub(super) fn index(self, directory: &RepoPath) -> Option<&'a RepoPath> {
        self.with_extension(&child(directory.as_str(), "index"))
    }

    fn load(self, directory: &RepoPath, relative: &str) -> Option<&'a RepoPath> {
        let path = directory.join(relative)?;
        self.file_at(&path, relative).or_else(|| self.index(&path))
    }

    /// The file at a path in a package, or the source of the build output that the path names.
    pub(super) fn load_source(self, package: &RepoPath, relative: &str) -> Option<&'a RepoPath> {
        if let Some(file) = self.load(package, relative) {
            return Some(file);
        }
        let extensions = [".d.ts", ".d.mts", ".d.cts"].iter().chain(&JAVASCRIPT);
        let stem = extensions.filter_map(|extension| relative.strip_suffix(extension)).next();
        let mut rest = stem.unwrap_or(relative).trim_start_matches("./");
        loop {
            let found =
                self.load(package, &format!("src/{rest}")).or_else(|| self.load(package, rest));
            match rest.split_once('/') {
                Some((top, below)) if found.is_none() && OUTPUT_DIRECTORIES.contains(&top) => {
                    rest = below
                }
                _ => return found,
            }
        }
    }

    fn file(self, path: &str) -> Option<&'a RepoPath> {
        let exact = || self.tree.file(path);
        let from = |table: &[(&str, &[&str])]| {
            let mut rows = table.iter();
            rows.find_map(|(compiled, others)| {
                self.first(path.strip_suffix(compiled)?, others.iter())
            })
        };
        let source = || from(&SOURCES);
        let file =
            if self.is_for_typescript { source().or_else(exact) } else { exact().or_else(source) };
        file.or_else(|| from(&STAND_INS)).or_else(|| self.with_extension(path))
    }

    fn with_extension(self, stem: &str) -> Option<&'a RepoPath> {
        let (preferred, other) = if self.is_for_typescript {
            (TYPESCRIPT, JAVASCRIPT)
        } else {
            (JAVASCRIPT, TYPESCRIPT)
        };
        self.first(stem, preferred.iter().chain(&other).chain(&LAST_RESORT))
    }

    fn first<'e>(
        self,
        stem: &str,
        mut extensions: impl Iterator<Item = &'e &'e str>,
    ) -> Option<&'a RepoPath> {
        let mut path = String::with_capacity(stem.len() + 8);
        extensions.find_map(|extension| {
            path.clear();
            path.extend([stem, extension]);
            self.tree.file(&path)
        })
    }
}
