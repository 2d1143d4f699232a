//! Diffs are compared with git's by their effect.

use arm_core::TreeId;
use arm_git::{Change, Patch, Renames, Repository, tree_of_commit_object};
use arm_testkit::{Run, Scratch, mutated, seeded};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::TestRunner};

/// Two commits that differ in every way that a file can.
fn every_kind_of_change() -> Scratch {
    let scratch = Scratch::repo();
    scratch.sh(r#"
        seq 1 40 > edited; seq 100 140 > moved; seq 200 240 > 'moved and edited'
        echo gone > deleted; echo x > mode; echo y > becomes-link; printf 'no newline' > tail
        printf 'a\r\nb\r\n' > crlf; printf 'a\n\nb\n' > blank; echo z > becomes-dir
        git add -A; git commit -qm one
        sed -e 3d -e 's/^9$/nine/' -e '30a ++ b/invented' edited > new; mv new edited
        mv moved 'mövéd'; mv 'moved and edited' 'with "quotes"'; echo more >> 'with "quotes"'
        rm deleted becomes-link becomes-dir; chmod +x mode; ln -s edited becomes-link
        printf 'still none' > tail; printf 'a\r\nc\r\n' > crlf; printf 'a\n\nc\n' > blank
        mkdir becomes-dir 'a b'; echo in > becomes-dir/f; echo s > 'a b/a b'; : > empty
        echo t > $'tab\there'; echo 日本 > 日本語.txt; head -c 70000 /dev/zero | tr '\0' x > a-long-line
        git add -A; git commit -qm two"#);
    scratch
}

fn last_changes(scratch: &Scratch) -> (Repository, Vec<Change>) {
    let repo = Repository::containing(scratch.root()).unwrap();
    let changes =
        repo.changes(Some(&tree(scratch, "HEAD~")), Some(&tree(scratch, "HEAD")), Renames::Follow);
    (repo, changes.unwrap())
}

fn tree(scratch: &Scratch, revision: &str) -> TreeId {
    scratch.git(["rev-parse", &format!("{revision}^{{tree}}")]).parse().unwrap()
}

#[track_caller]
fn assert_git_applies_our_diff(scratch: &Scratch) {
    let (repo, changes) = last_changes(scratch);
    let diff = repo.unified_diff(&changes).unwrap();
    assert_eq!(repo.first_misstated(&Patch::parse(&diff), &changes).unwrap(), None, "{diff}");
    scratch.git(["read-tree", "HEAD~"]);
    scratch.command("git").args(["apply", "--cached"]).run_with(&diff).expect_status(0);
    assert_eq!(scratch.git(["write-tree"]), tree(scratch, "HEAD").as_str(), "{diff}");
}

#[test]
fn git_applies_every_kind_of_change() {
    assert_git_applies_our_diff(&every_kind_of_change());
}

#[test]
fn git_applies_random_edits() {
    let line = select(&["a\n", "b\n", "c\n", "\n", "-- a/x\n", "\\ z\n", "d\r\n", "e\r", "é"][..]);
    let files = vec(vec(line, 0..40).prop_map(|lines| lines.concat()), 40);
    let test = |(before, after): (Vec<String>, Vec<String>)| {
        let scratch = Scratch::repo();
        for (n, old) in before.iter().enumerate() {
            scratch.write(&format!("f{n}"), old.repeat(2));
        }
        scratch.commit("one");
        for (n, (old, new)) in before.iter().zip(after).enumerate() {
            scratch.write(&format!("f{n}"), [new.as_str(), old, &new][n % 2..].concat());
        }
        scratch.commit("two");
        assert_git_applies_our_diff(&scratch);
        Ok(())
    };
    TestRunner::new(seeded(4)).run(&(files.clone(), files), test).unwrap();
}

#[test]
fn diffs_by_git_are_read_under_any_setting() {
    let scratch = every_kind_of_change();
    let (repo, changes) = last_changes(&scratch);
    for setting in [
        "core.quotePath=true",
        "core.quotePath=false",
        "diff.noprefix=true",
        "diff.renames=false",
        "diff.context=0",
        "diff.suppressBlankEmpty=true",
    ] {
        let diff = scratch.sh(&format!("git -c {setting} diff HEAD~ HEAD"));
        let patch = Patch::parse(&diff);
        assert_eq!(repo.first_misstated(&patch, &changes).unwrap(), None, "{setting}");
        let edited = patch.files.iter().find(|file| file.path() == "edited").unwrap();
        assert_eq!(Vec::from_iter(edited.added_lines()), [(8, "nine\n"), (30, "++ b/invented\n")]);
    }
}

#[test]
fn a_diff_that_lies_is_caught() {
    let scratch = every_kind_of_change();
    let (repo, changes) = last_changes(&scratch);
    let diff = repo.unified_diff(&changes).unwrap();
    let invented = "diff --git a/other b/other\nnew file mode 100644\n";
    for (truth, lie, path) in [
        ("+nine\n", "+ten\n", "edited"),
        ("-gone\n", "-never there\n", "deleted"),
        ("@@ -28,6 +27,7 @@", "@@ -28,6 +99,7 @@", "edited"),
        ("new mode 100755\n", "", "mode"),
        ("diff --git a/mode b/mode\nold mode 100644\nnew mode 100755\n", "", "mode"),
        ("diff --git a/mode", &format!("{invented}diff --git a/mode"), "other"),
        ("@@ -1,2 +1,2 @@\n a\r\n-b\r\n+c\r\n", "Binary files a/crlf and b/crlf differ\n", "crlf"),
    ] {
        assert!(diff.contains(truth), "{truth}");
        let forged = diff.replace(truth, lie);
        let found = repo.first_misstated(&Patch::parse(&forged), &changes).unwrap();
        assert_eq!(found.as_deref(), Some(path));
    }
}

#[test]
fn a_binary_file_is_pinned_by_its_id() {
    let scratch = Scratch::repo();
    scratch.write("logo", b"\0one").commit("one");
    scratch.write("logo", b"\0two").commit("two");
    let (repo, changes) = last_changes(&scratch);
    let diff = repo.unified_diff(&changes).unwrap();
    assert_eq!(repo.first_misstated(&Patch::parse(&diff), &changes).unwrap(), None);
    let forged = diff.replace(&scratch.git(["rev-parse", "HEAD:logo"]), "1234567");
    assert_eq!(repo.first_misstated(&Patch::parse(&forged), &changes).unwrap().unwrap(), "logo");
}

#[test]
fn a_damaged_diff_never_passes_for_other_lines() {
    let scratch = Scratch::repo();
    scratch.write("f", "a\nb\nc\n").commit("one");
    scratch.write("f", "a\nB\nc\nd").commit("two");
    let (repo, changes) = last_changes(&scratch);
    let test = |bytes: Vec<u8>| {
        let text = String::from_utf8_lossy(&bytes);
        let patch = Patch::parse(&text);
        let added = Vec::from_iter(patch.files.iter().flat_map(|file| file.added_lines()));
        if repo.first_misstated(&patch, &changes).unwrap().is_none() {
            prop_assert_eq!(added, [(2, "B\n"), (4, "d")]);
        }
        Ok(())
    };
    let damaged = mutated(repo.unified_diff(&changes).unwrap());
    TestRunner::new(seeded(1000)).run(&damaged, test).unwrap();
}

#[test]
fn undoing_changes_gives_the_earlier_tree() {
    let scratch = every_kind_of_change();
    let (repo, changes) = last_changes(&scratch);
    let undone = repo.tree_without(&tree(&scratch, "HEAD"), &changes).unwrap();
    assert_eq!(undone, tree(&scratch, "HEAD~"));
}

#[test]
fn a_commit_object_proves_its_tree() {
    let scratch = Scratch::repo();
    let id = scratch.write("f", "a\n").commit("one").parse().unwrap();
    let repo = Repository::containing(scratch.root()).unwrap();
    let mut object = repo.commit_object(&id).unwrap().unwrap();
    assert_eq!(tree_of_commit_object(&id, &object), Some(tree(&scratch, "HEAD")));
    object.push(b'\n');
    assert_eq!(tree_of_commit_object(&id, &object), None);
}
