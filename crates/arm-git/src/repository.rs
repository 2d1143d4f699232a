//! Finding a repository, and its places, HEAD and configuration.

use std::path::Path;

use arm_core::{CommitId, RepoPath};
use camino::{Utf8Path, Utf8PathBuf};

use crate::{Error, Result, error::Context, id::GixId};

/// Room for the bases of packed deltas, without which each object unpacks its whole chain.
const PACK_CACHE_BYTES: usize = 32 << 20;

/// One worktree of a git repository. It can be sent to another thread; to share it, clone it.
#[derive(Clone, Debug)]
pub struct Repository {
    pub(crate) git: gix::Repository,
    work_dir: Utf8PathBuf,
    git_dir: Utf8PathBuf,
    common_dir: Utf8PathBuf,
}

impl Repository {
    /// Opens the worktree that holds `directory`. `None` if there is none, as in a bare repository.
    ///
    /// Configuration is read as git reads it, from the system's and the user's files too.
    pub fn discover(directory: &Utf8Path) -> Result<Option<Self>> {
        let directory = real_path(directory.as_std_path())?;
        // A broken repository must be an error, so only the lack of a `.git` means "none".
        let Some(top) = directory.ancestors().find(|above| above.join(".git").exists()) else {
            return Ok(None);
        };
        let mut git = gix::open(top).context(format_args!("open the git repository at {top}"))?;
        let Some(work_dir) = git.workdir() else { return Ok(None) };
        let work_dir = real_path(work_dir)?;
        let (git_dir, common_dir) = (real_path(git.git_dir())?, real_path(git.common_dir())?);
        git.objects.set_pack_cache(|| {
            Box::new(gix::odb::pack::cache::lru::MemoryCappedHashmap::new(PACK_CACHE_BYTES))
        });
        Ok(Some(Self { git, work_dir, git_dir, common_dir }))
    }

    /// As [`discover`](Self::discover), for work that needs a repository.
    pub fn containing(directory: &Utf8Path) -> Result<Self> {
        Self::discover(directory)?.ok_or_else(|| Error::NotARepository(directory.to_owned()))
    }

    /// The real path of the top of the worktree.
    pub fn work_dir(&self) -> &Utf8Path {
        &self.work_dir
    }

    /// The real path of this worktree's own git directory.
    pub fn git_dir(&self) -> &Utf8Path {
        &self.git_dir
    }

    /// The real path of the git directory that all worktrees share.
    pub fn common_dir(&self) -> &Utf8Path {
        &self.common_dir
    }

    /// The real path `path`, as seen from the top of the worktree. `None` if it is outside.
    pub fn relative(&self, path: &Utf8Path) -> Option<RepoPath> {
        RepoPath::root().join(path.strip_prefix(&self.work_dir).ok()?.as_str())
    }

    /// The commit that is checked out. `None` on an unborn branch.
    pub fn head(&self) -> Result<Option<CommitId>> {
        let head = self.git.head().context("read HEAD")?;
        // Peeling opens the object store, so it is kept for a branch that points at another ref.
        let id = match head.id() {
            Some(id) => Some(id),
            None => head.try_into_peeled_id().context("read HEAD")?,
        };
        id.map(|id| CommitId::from_gix(id.detach())).transpose()
    }

    /// The short name of the branch that is checked out, even unborn. `None` on a detached HEAD.
    pub fn branch(&self) -> Result<Option<String>> {
        let name = self.git.head_name().context("read HEAD")?;
        Ok(name.map(|name| name.shorten().to_string()))
    }

    /// Whether part of the history was left out when cloning.
    pub fn is_shallow(&self) -> Result<bool> {
        self.git.is_shallow().context("tell whether the clone is shallow")
    }

    /// The value of a configuration key such as `folio.capture`.
    pub fn config(&self, key: &str) -> Option<String> {
        self.git.config_snapshot().string(key).map(|value| value.to_string())
    }

    /// The value of a configuration key, read as git reads a boolean.
    pub fn config_bool(&self, key: &str) -> Result<Option<bool>> {
        self.git.config_snapshot().try_boolean(key).context(format_args!("read git config {key}"))
    }
}

fn real_path(path: &Path) -> Result<Utf8PathBuf> {
    path.canonicalize()
        .and_then(|real| Utf8PathBuf::try_from(real).map_err(|error| error.into_io_error()))
        .context(format_args!("open {}", path.display()))
}
