use arm_core::RepoPath;
use arm_git::{Change, EntryKind, Repository};
use arm_testkit::{Scratch, mutated, seeded};
use proptest::test_runner::TestRunner;

/// Names that sort between a directory and its files, and ones that are not ASCII or not UTF-8.
const LAYOUT: &str = r#"
    mkdir -p api/v1 api-old web/Größe docs
    for f in api/a.py api/v1/b.py api-old/c.py api.md api0 web/Größe/d.js web/w.js docs/d.md; do
        echo $f > $f
    done
    echo x > docs/$'caf\xe9'
    ln -s api link
    git add --all
    mkdir sub
    git update-index --add --cacheinfo 160000,$(git hash-object api0),sub
    git commit --quiet --message One
"#;

/// Each way in which git can store an index.
const FORMS: [&str; 7] = [
    "true",
    "git update-index --skip-worktree docs/d.md",
    "git update-index --index-version 4",
    "git update-index --split-index",
    "git -c index.threads=2 -c index.skipHash=true update-index --force-write-index",
    "git sparse-checkout set api",
    "git sparse-checkout set --sparse-index api",
];

fn laid_out() -> Scratch {
    let scratch = Scratch::repo();
    scratch.sh(LAYOUT);
    scratch
}

fn path(text: &str) -> RepoPath {
    text.parse().unwrap()
}

fn lines(scratch: &Scratch, script: &str) -> Vec<String> {
    scratch.sh(script).split_terminator('\0').map(str::to_owned).collect()
}

#[track_caller]
fn assert_agrees_with_git(scratch: &Scratch) {
    let repo = Repository::containing(scratch.root()).unwrap();
    let index = repo.index().unwrap();
    for under in [".", "api", "api/a.py", "web", "ap"] {
        let ours: Vec<_> =
            index.files(&path(under)).map(|f| f.path().unwrap().to_string()).collect();
        assert_eq!(ours, lines(scratch, &format!("git ls-files -z --deduplicate -- {under}")));
    }
    let sparse = index.files(&RepoPath::root()).filter(|file| file.is_sparse());
    let mut expected = lines(scratch, "git ls-files -z -t");
    expected.retain(|line| line.starts_with('S'));
    assert_eq!(sparse.map(|f| format!("S {}", f.path().unwrap())).collect::<Vec<_>>(), expected);

    let staged = repo.staged_changes(&index).unwrap().into_iter().flat_map(|change| {
        let status = match change {
            Change::Added(_) => "A",
            Change::Deleted(_) => "D",
            _ => "M",
        };
        [status.to_owned(), change.path().to_string()]
    });
    let diff = "git diff --cached --no-renames --name-status -z | sed -z 's/^[TU]$/M/'";
    assert_eq!(staged.collect::<Vec<_>>(), lines(scratch, diff));
}

#[test]
fn every_form_of_index_lists_what_git_lists() {
    for form in FORMS {
        let scratch = laid_out();
        scratch.sh(form);
        assert_agrees_with_git(&scratch);
        scratch.sh("
            git rm --quiet api/v1/b.py api0; mkdir api0; echo new | tee api/v1 api0/e.py api/f.py
            chmod +x api/a.py; git add --sparse api/v1 api0 api/a.py; git add --intent-to-add api/f.py
        ");
        assert_agrees_with_git(&scratch);
        // This fills the cache of tree ids with ones that HEAD does not have.
        scratch.sh("git rm --quiet --cached api/f.py; git write-tree");
        assert_agrees_with_git(&scratch);
    }
}

#[test]
fn unborn_sha256_and_conflicted_indexes_are_read() {
    let scratch = Scratch::dir();
    scratch.sh("git init --quiet --object-format=sha256 --initial-branch=main");
    assert_agrees_with_git(&scratch);
    scratch.write("api/a.py", "1").write("api/b.py", "1").git(["add", "."]);
    assert_agrees_with_git(&scratch);
    scratch.sh("
        git commit -qm One; git checkout -qb other; echo 2 > api/a.py; git commit -qam Two
        git checkout -q main; echo 3 > api/a.py; git commit -qam Three; ! git merge other
    ");
    assert_agrees_with_git(&scratch);
}

#[test]
fn a_path_has_its_kind_and_its_true_case() {
    let scratch = laid_out();
    let index = Repository::containing(scratch.root()).unwrap().index().unwrap();
    for (text, kind, other_case) in [
        (".", Some(EntryKind::Directory), None),
        ("api", Some(EntryKind::Directory), None),
        ("api.md", Some(EntryKind::File), None),
        ("link", Some(EntryKind::Symlink), None),
        ("sub", Some(EntryKind::Submodule), None),
        ("ap", None, None),
        ("API0/x", None, None),
        ("API", None, Some("api")),
        ("Web/GRÖßE/D.js", None, Some("web/Größe/d.js")),
    ] {
        assert_eq!(index.kind(&path(text)), kind, "{text}");
        assert_eq!(index.other_case(&path(text)), other_case.map(path), "{text}");
    }
}

#[test]
fn files_on_disk_are_those_that_git_lists() {
    let scratch = laid_out();
    scratch.sh(r"
        mkdir -p gen/deep new/cache .git/info; git init --quiet nested
        printf 'gen/\n*.log\n!keep.log\n' > .gitignore; echo cache > new/.gitignore
        printf '*.tmp\ndocs\n' > .git/info/exclude; mkfifo pipe; touch docs/new.md; rm api0
        touch gen/deep/keep.log new/{a.py,a.log,keep.log,a.tmp,cache/c} sub/x nested/x new/$'\xe9'
    ");
    let repo = Repository::containing(scratch.root()).unwrap();
    let index = repo.index().unwrap();
    for under in [".", "new", "new/a.py", "gen/deep", "absent"] {
        let ours = repo.files_on_disk(&index, &path(under)).unwrap();
        let others = format!(
            "git ls-files -z -c -o --exclude-standard -- {under} | sed -zE '/^(api0|sub|nested.)$/d' | sort -z"
        );
        assert_eq!(ours.iter().map(RepoPath::as_str).collect::<Vec<_>>(), lines(&scratch, &others));
    }
    let mut rules = repo.ignore_rules().unwrap();
    assert!(rules.matches("gen", true).unwrap());
    assert!(!rules.matches("gen", false).unwrap());
}

#[test]
fn a_damaged_index_never_panics_and_a_cut_one_is_refused() {
    let scratch = laid_out();
    let repo = Repository::containing(scratch.root()).unwrap();
    let sound = std::fs::read(scratch.path(".git/index")).unwrap();
    scratch.write(".git/index", &sound[..sound.len() / 2]);
    assert!(repo.index().unwrap_err().to_string().contains("cannot read the git index"));

    let read = |bytes: Vec<u8>| {
        scratch.write(".git/index", bytes);
        if let Ok(index) = repo.index() {
            assert!(index.files(&RepoPath::root()).count() <= 12);
            drop((index.other_case(&path("API/V1")), repo.staged_changes(&index)));
        }
        Ok(())
    };
    TestRunner::new(seeded(500)).run(&mutated(sound), read).unwrap();
}
