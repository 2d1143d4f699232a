use arm_core::RepoPath;
use arm_git::{Renames, Repository};
use arm_testkit::Scratch;

#[test]
fn changed_files_and_line_counts_are_those_of_git() {
    let scratch = Scratch::repo();
    scratch.sh(r"
        mkdir -p old swap many
        seq 100 > old/moved; seq 200 300 > old/edited; seq 5 > swap/file; seq 9 > mode; : > empty
        printf 'a\0b' > binary; seq 7 > marked.lock; echo '*.lock -diff' > .gitattributes
        for n in $(seq 60); do echo $n > many/$n; done
        git add -A; git commit -qm First
        git mv old größe; git mv empty void; echo more >> größe/edited; chmod +x mode
        rm -r swap; printf 'no newline' > swap; ln -s mode link
        printf 'c\0d' > binary; seq 70 > marked.lock
        for n in $(seq 60); do echo again >> many/$n; done
        git add -A; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub
        git commit -qm Second
    ");
    let repo = Repository::containing(scratch.root()).unwrap();
    let [old, new] =
        ["HEAD~", "HEAD"].map(|at| repo.commit(&repo.resolve(at).unwrap()).unwrap().tree);
    for (renames, flag) in [(Renames::Follow, "-M"), (Renames::Ignore, "--no-renames")] {
        let diff = |format| {
            scratch.git(["-c", "core.quotePath=off", "diff", flag, format, "HEAD~", "HEAD"])
        };
        let changes = repo.changes(Some(&old), Some(&new), renames).unwrap();
        let paths: Vec<_> = changes.iter().map(|change| change.path().as_str()).collect();
        assert_eq!(paths.join("\n"), diff("--name-only"));
        let numstat = diff("--numstat");
        let counts = numstat.lines().flat_map(|line| line.split('\t').take(2));
        let lines: u64 = counts.map(|count| count.parse().unwrap_or(0)).sum();
        assert_eq!(repo.lines_changed(&RepoPath::root(), &changes).unwrap(), lines);
    }
}
