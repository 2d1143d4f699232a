//! What holds for the build of any repository.

use arch_index::{
    BuildOptions, DriftGate, DriftOptions, FilePair, Index, Notice, Ownership, Project, Publication,
};
use arm_core::{RepoPath, Timestamp};
use arm_testkit::{Scratch, mutated, seeded};
use proptest::{collection::vec, prelude::*};

#[rustfmt::skip]
const DIRECTORIES: [&str; 12] = [
    ".", "api", "api/v1", "billing", "src/core", "src/core/db", "src/lexer", "src/utils", "lib",
    "packages/mail", "packages/mail-cli", "tools",
];

/// For each file: its directory, its lines, and the files that it imports.
type Files = Vec<(usize, usize, Vec<usize>)>;

fn files() -> impl Strategy<Value = Files> {
    vec((0..DIRECTORIES.len(), 0..400_usize, vec(0..30_usize, 0..3)), 3..30)
}

fn commit(repo: &Scratch, files: &Files) {
    let path = |at: usize| format!("{}/f{at}.js", DIRECTORIES[files[at].0]);
    for (at, (directory, lines, imports)) in files.iter().enumerate() {
        let up = "../".repeat(RepoPath::parse(DIRECTORIES[*directory]).unwrap().segments().count());
        let import = |to: &usize| format!("import './{up}{}';\n", path(to % files.len()));
        repo.write(
            &path(at),
            imports.iter().map(import).collect::<String>() + &"f();\n".repeat(*lines),
        );
    }
    repo.write("tests/a.js", "import '../api/f0.js';\n").commit("Change");
}

/// The files written, and the notices. `None` for a refusal.
fn build(project: &Project) -> Option<(Vec<&'static str>, Vec<Notice>)> {
    let build = project.build(&BuildOptions::default()).unwrap();
    match project.publish(build.draft.ok()?, Timestamp::now()).unwrap() {
        Publication::Published { written, .. } => Some((written, build.notices)),
        Publication::Rejected(validation) => panic!("{:#?}", validation.violations),
    }
}

fn forbidden(project: &Project, index: &Index) -> Vec<FilePair> {
    project.boundaries(index).unwrap().violations.into_iter().map(|import| import.pair).collect()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn an_index_is_valid_complete_and_stable(files in files()) {
        let repo = Scratch::repo();
        commit(&repo, &files);
        let project = Project::at(repo.root()).unwrap();
        let built = build(&project);
        prop_assume!(built.is_some());

        let index = project.index().unwrap();
        prop_assert_eq!(forbidden(&project, &index), []);
        prop_assert_eq!(project.drift(&DriftOptions::default()).unwrap().gate, DriftGate::None);
        let ownership = Ownership::new(&index).unwrap();
        let is_named = |file: &RepoPath| built.iter().flat_map(|(_, notices)| notices).any(|notice| {
            matches!(notice, Notice::Unplaced(paths) if paths.iter().any(|path| path.contains(file)))
        });
        for file in repo.git(["ls-files"]).lines().map(|file| file.parse().unwrap()) {
            prop_assert!(!ownership.is_unclaimed(&file) || is_named(&file), "{file} is unaccounted for");
        }
        prop_assert_eq!(build(&project).unwrap().0, [""; 0]);
    }

    #[test]
    fn a_rebuild_keeps_components_and_what_they_forbid(old in files(), new in files()) {
        let repo = Scratch::repo();
        commit(&repo, &old);
        let project = Project::at(repo.root()).unwrap();
        prop_assume!(build(&project).is_some());
        let before = project.index().unwrap();

        // The old files stay where they are, and get other imports.
        let mut files = [old.clone(), new.clone()].concat();
        files.iter_mut().zip(&new).for_each(|(file, other)| file.2.clone_from(&other.2));
        commit(&repo, &files);
        let was_forbidden = forbidden(&project, &before);
        prop_assert!(build(&project).is_some());

        let after = project.index().unwrap();
        let is_forbidden = forbidden(&project, &after);
        prop_assert!(was_forbidden.iter().all(|pair| is_forbidden.contains(pair)));
        for (old, new) in before.components.iter().zip(&after.components) {
            prop_assert_eq!((&old.id, &old.title, &old.purpose), (&new.id, &new.title, &new.purpose));
            prop_assert!(old.primary().paths().all(|path| new.primary().paths().any(|it| it == path)));
            prop_assert!(old.connections.iter().all(|id| new.connects_to(id)));
        }
    }
}

const PROSE: &str = "/** Keeps {@link Row}s. */\n\"\"\"A :class:`~a.B`.\"\"\"\n//! Größe.\npackage a;\n\
    class Store {\n# Shop\n\n## Layers\n\n**Store:**\n- Location: `store/*.py`, `C:\\a\\api`\n\n\
    | `api/` | Takes orders |\n|-|-|\n\nrequire 'store/store'\nStore.new\n";

#[test]
fn damaged_prose_and_code_never_stop_a_build() {
    let repo = Scratch::repo();
    let damaged = [
        "README.md",
        ".planning/codebase/ARCHITECTURE.md",
        "pom.xml",
        "store/README.md",
        "store/__init__.py",
        "mail/index.js",
    ];
    damaged.iter().for_each(|file| _ = repo.write(file, ""));
    repo.write("api/api.py", "import mail.send, store.rows");
    repo.write("mail/send.py", "").write("store/rows.py", "");
    repo.commit("Start");
    let project = Project::at(repo.root()).unwrap();
    let fresh = BuildOptions { fresh: true, ..BuildOptions::default() };
    proptest!(seeded(30), |(bytes in mutated(PROSE))| {
        damaged.iter().for_each(|file| _ = repo.write(file, &bytes));
        let draft = project.build(&fresh).unwrap().draft.unwrap();
        let publication = project.publish(draft, Timestamp::now()).unwrap();
        let is_published = matches!(publication, Publication::Published { .. });
        prop_assert!(is_published, "{:?}", publication);
    });
}

#[test]
fn an_import_of_types_or_through_shared_code_is_not_shown_as_plain_use() {
    let repo = Scratch::repo();
    let code = |imports: &str| format!("{imports}\n{}", "f();\n".repeat(3000));
    repo.write(
        "view/a.ts",
        code("import type { T } from '../parser/a';\nimport '../state/a';\nimport '../utils/a';"),
    )
    .write("parser/a.ts", code("import '../utils/a';"))
    .write("state/a.ts", code(""))
    .write("utils/a.ts", "import '../state/a';")
    .commit("Start");
    let project = Project::at(repo.root()).unwrap();
    build(&project).unwrap();
    let page = repo.read(".arch/INDEX.md");
    for text in [
        "| view → parser (types only) | Types only: 1 import: view/a.ts → parser/a.ts |",
        "| parser → state (indirect) | Indirect: parser/a.ts reaches it through utils/a.ts |",
        "| view → state | 1 import",
        r#"c_view -->|"types only"| c_parser"#,
    ] {
        assert!(page.contains(text), "{text} is not in {page}");
    }
    let shown = project.show(&project.index().unwrap(), None).unwrap();
    let view = shown.inside.iter().find(|it| it.id == "view").unwrap();
    assert_eq!(view.types_only, ["parser"]);
}
