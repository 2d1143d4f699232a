//! The tree beside a plain count of files by level.

use arch_index::{Project, TreeLimits, TreeNode};
use arm_testkit::{Scratch, seeded};
use proptest::{collection::btree_map, prelude::*};

fn shown(node: &TreeNode, prefix: &str) -> Vec<String> {
    let below =
        node.directories.iter().flat_map(|(name, node)| shown(node, &format!("{prefix}{name}/")));
    below.chain(node.files.iter().map(|name| format!("{prefix}{name}"))).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_file_is_shown_or_counted_as_hidden(
        files in btree_map("((a|a-b|é)/){0,4}[x-z]\\.(py|png)", any::<bool>(), 1..30),
        budget in 0..16usize,
        max_depth in 1..7usize,
    ) {
        let repo = Scratch::repo();
        for path in files.keys() {
            repo.write(path, "");
        }
        let tracked = files.iter().filter(|(_, is_tracked)| **is_tracked).map(|(path, _)| &**path);
        repo.git(["add", "--"].into_iter().chain(tracked));
        let tree = Project::at(repo.root()).unwrap().tree(TreeLimits { budget, max_depth }).unwrap();

        let down_to = |depth: usize| -> Vec<String> {
            let is_shown = |path: &&String| path.ends_with(".py") && path.split('/').count() <= depth;
            files.keys().filter(is_shown).cloned().collect()
        };
        let depth = (1..=max_depth).rfind(|&depth| down_to(depth).len() <= budget);
        prop_assert_eq!((tree.depth, tree.truncated), (depth.unwrap_or(1), depth.is_none()));
        let mut names = shown(&tree.tree.unwrap(), "");
        names.sort();
        prop_assert_eq!(tree.files, names.len());
        prop_assert_eq!(names, down_to(tree.depth));
        prop_assert_eq!(tree.files + tree.hidden_files, down_to(usize::MAX).len());
    }
}
