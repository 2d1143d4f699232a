//! The parts that a first map sets aside because nothing leads to them.

use crate::{crowded::directories, repository::Repository};

fn tooling(repository: &Repository) -> Vec<String> {
    repository.propose(|it| it.tooling.iter().map(|part| part.name.clone()).collect())
}

#[test]
fn a_script_at_the_root_is_tooling_only_if_it_has_no_tie_to_the_code() {
    let mut repository =
        directories(&[("web", 900, &["cart"]), ("cart", 900, &["store"]), ("store", 900, &[])]);
    repository.add_many("store/rows#.py", 9, &"x = 1\n".repeat(2000));
    repository.add("write_notes.py", "import sys\n");
    repository.add("wsgi.py", "import web.a\n");
    repository.add("main.py", "import sys\n");
    assert_eq!(tooling(&repository), ["write_notes"]);
}

#[test]
fn among_many_scripts_none_is_tooling() {
    let mut repository =
        directories(&[("web", 900, &["cart"]), ("cart", 900, &["store"]), ("store", 900, &[])]);
    repository.add_many("job#.py", 40, "import sys\n");
    assert_eq!(tooling(&repository), [""; 0]);
}

#[test]
fn an_internal_go_package_that_nothing_imports_is_tooling_and_a_public_one_is_not() {
    let mut repository = Repository::of(&[("go.mod", "module example.test/shop\n")]);
    let mut add = |directory: &str, lines: usize, used: &str| {
        let import = format!("import \"example.test/shop/{used}\"\n");
        let import = if used.is_empty() { "" } else { &import };
        let text = format!("package p\n{import}{}", "var x = 1\n".repeat(lines));
        repository.add(&format!("{directory}/a.go"), &text);
    };
    add("cmd", 2000, "cart");
    add("cart", 2000, "internal/store");
    add("internal/store", 2000, "");
    add("internal/writer", 10, "cart");
    add("client", 10, "cart");
    assert_eq!(tooling(&repository), ["writer"]);
}
