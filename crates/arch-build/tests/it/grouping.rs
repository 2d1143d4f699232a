//! Parts into components.

use std::collections::{BTreeMap, BTreeSet};

use arch_build::Part;
use arm_testkit::seeded;
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::repository::Repository;

fn workspace(packages: &[(&str, &[&str])]) -> Repository {
    let mut repository = Repository::of(&[]);
    packages.iter().for_each(|(name, uses)| repository.add_package(name, 500, uses));
    repository
}

#[test]
fn with_room_for_all_each_part_is_a_component() {
    let repository = workspace(&[
        ("db-rows", &[]),
        ("db-sql", &["db-rows"]),
        ("web", &["db-sql"]),
        ("cli", &["web"]),
    ]);
    let titles =
        repository.propose(|it| Vec::from_iter(it.components.iter().map(|it| it.title.clone())));
    assert_eq!(titles, ["cli", "web", "db-sql", "db-rows"]);
}

#[test]
fn families_go_together_under_their_common_name() {
    let repository = workspace(&[
        ("signals", &[]),
        ("runtime-core", &["signals"]),
        ("runtime-dom", &["runtime-core"]),
        ("compiler-core", &[]),
        ("compiler-dom", &["compiler-core"]),
        ("compiler-css", &["compiler-core"]),
        ("server", &["runtime-dom"]),
        ("router", &["runtime-core"]),
        ("full", &["server", "router", "compiler-dom", "compiler-css"]),
    ]);
    assert_eq!(
        repository.titles(),
        ["compiler-*", "full", "router", "runtime-*", "server", "signals"]
    );
}

#[test]
fn a_helper_is_shared_only_if_it_imports_no_component() {
    let mut repository = workspace(&[
        ("web", &["orders", "utils"]),
        ("orders", &["store", "utils"]),
        ("store", &[]),
    ]);
    repository.add_package("utils", 200, &[]);
    let users = |it: &Repository| {
        it.propose(|it| Vec::from_iter(it.shared.iter().map(|it| it.users.clone())))
    };
    assert_eq!(users(&repository), [[0, 1]]);
    repository.add_package("utils", 200, &["store"]);
    assert!(users(&repository).is_empty());
}

#[test]
fn code_with_no_tie_to_the_rest_is_left_out() {
    let repository = Repository::of(&[
        ("web/a.py", "import orders.b"),
        ("orders/b.py", "import store.c"),
        ("store/c.py", ""),
        ("pong/d.py", ""),
    ]);
    assert_eq!(repository.titles(), ["orders", "store", "web"]);
    assert_eq!(repository.propose(|it| it.unplaced[0].name.clone()), "pong");
}

#[test]
fn the_many_add_ons_of_one_package_stay_together() {
    let mut repository = Repository::of(&[]);
    repository.add_package("core", 3000, &[]);
    repository.add_package("inspector", 3000, &["core"]);
    for name in ["alpha", "beta", "gamma", "delta", "kappa", "omega", "sigma", "theta"] {
        repository.add_package(name, 500, &["core"]);
    }
    assert_eq!(repository.titles(), ["Packages built on core", "core", "inspector"]);
    for name in ["replay", "replay-web", "core-web", "core-web-forms"] {
        repository.add_package(name, 500, &["core"]);
    }
    let titles = repository.titles();
    assert!(titles.contains(&"replay".to_owned()) && !titles.contains(&"core-web".to_owned()));
}

#[test]
fn small_modules_stay_with_the_facade_under_the_name_of_their_package() {
    let mut repository = Repository::of(&[
        ("shop/__init__.py", "import shop.web.m0, shop.mail, shop.tax"),
        ("shop/mail.py", "import shop.web.m0"),
        ("shop/tax.py", "import shop.store.m0"),
    ]);
    repository.add_many("shop/web/m#.py", 9, &"import shop.store.m0\n".repeat(90));
    repository.add_many("shop/store/m#.py", 9, &"x = 1\n".repeat(300));
    let first =
        repository.propose(|it| (it.components[0].title.clone(), it.components[0].purpose.clone()));
    let purpose = "The root of shop, with the parts that have no component of their own: \
                   tax, mail and __init__.";
    assert_eq!(first, ("shop".into(), purpose.into()));
}

/// A workspace whose package `engine` has three large directories in `place`.
fn with_a_large_package(place: &str) -> Repository {
    let users = ["mail", "jobs", "web"].map(|name| (name, &["engine"][..]));
    let mut repository = workspace(&[&users[..], &[("engine", &[])]].concat());
    let up = "../".repeat(1 + place.matches('/').count());
    let code = format!("import '{up}index.js';\n{}", "f();\n".repeat(500));
    for directory in ["planner", "store", "utils"] {
        repository.add_many(&format!("packages/engine/{place}{directory}/m#.js"), 7, &code);
    }
    repository
}

#[test]
fn the_large_directories_of_a_dominant_package_are_components() {
    for place in ["", "internal/"] {
        let [planner, store] = ["planner", "store"].map(|it| format!("engine/{place}{it}"));
        assert_eq!(
            with_a_large_package(place).titles(),
            ["engine", &planner, &store, "jobs", "mail", "web"]
        );
    }
}

#[test]
fn a_large_package_among_other_large_ones_stays_whole() {
    let mut repository = with_a_large_package("");
    repository.add_package("mail", 5000, &["engine"]);
    repository.add_package("web", 5000, &["engine"]);
    assert_eq!(repository.titles(), ["engine", "jobs", "mail", "web"]);
}

#[test]
fn a_slight_package_with_no_tie_is_shared_code_and_names_nothing() {
    let mut repository = workspace(&[("web", &["orders"]), ("orders", &["store"]), ("store", &[])]);
    repository.add_package("store", 9000, &[]);
    repository.add_package("lint", 1, &[]);
    assert_eq!(repository.titles(), ["orders", "store", "web"]);
    assert_eq!(repository.propose(|it| it.shared[0].part.name.clone()), "lint");
}

#[test]
fn the_modules_of_a_tool_beside_its_library_are_one_component() {
    let mut repository = Repository::of(&[("lib/tls/a.js", &"f();\n".repeat(900))]);
    repository.add_many("lib/m#.js", 9, &format!("import './tls/a.js';\n{}", "f();\n".repeat(900)));
    repository.add_many("src/t#.js", 4, "import '../lib/m0.js';\n");
    repository.add("src/help/a.js", "import '../t0.js';\n");
    let tool = repository.propose(|proposal| {
        proposal.components.iter().find(|it| it.title == "src").map(|it| it.parts.len())
    });
    assert_eq!(tool, Some(5));
}

#[test]
fn a_title_that_states_a_fact_is_true_of_every_part() {
    let mut repository = Repository::of(&[]);
    repository.add_package("grammar", 1, &[]);
    repository.add_package("grammar-tool", 1, &["grammar"]);
    repository.add_package("core", 9000, &[]);
    repository.add_package("inspector", 9000, &["core"]);
    for name in ["alpha", "beta", "gamma", "delta", "kappa", "omega"] {
        repository.add_package(name, 900, &["core"]);
    }
    let (add_ons, shared) = repository.propose(|proposal| {
        let add_ons = proposal.components.iter().find(|it| it.title == "Packages built on core");
        (add_ons.map(|it| it.parts.len()), proposal.shared.len())
    });
    assert_eq!((add_ons, shared), (Some(6), 2));
}

#[test]
fn two_cycles_of_parts_do_not_become_one_of_components() {
    let mut repository = Repository::of(&[]);
    repository.add_package("web", 3000, &["forms", "store"]);
    repository.add_package("forms", 10, &["web"]);
    repository.add_package("store", 3000, &["rows"]);
    repository.add_package("rows", 10, &["store"]);
    repository.add_package("mail", 3000, &["web"]);
    let parts = repository.propose(|proposal| {
        let names = |parts: &[Part<'_>]| Vec::from_iter(parts.iter().map(|it| it.name.clone()));
        Vec::from_iter(proposal.components.iter().map(|it| names(&it.parts).join(" ")))
    });
    assert!(!parts.iter().any(|it| it.contains("forms") && it.contains("rows")), "{parts:?}");
    assert!(repository.titles().contains(&"store".to_owned()));
}

const FAMILIES: [&str; 4] = ["db", "web", "mail", "job"];

proptest! {
    #![proptest_config(seeded(40))]

    /// Each package has a family, a size, and imports of earlier ones.
    #[test]
    fn grouping_adds_no_cycle_and_loses_no_part(
        packages in vec((0..FAMILIES.len(), 1..3000_usize, vec(any::<Index>(), 1..4)), 4..30),
    ) {
        let name = |at: usize| format!("{}-{at}", FAMILIES[packages[at].0]);
        let mut repository = Repository::of(&[]);
        let mut imports = Vec::new();
        for (at, (_, lines, uses)) in packages.iter().enumerate() {
            let uses: Vec<_> = uses.iter().filter(|_| at > 0).map(|it| name(it.index(at))).collect();
            repository.add_package(&name(at), *lines, &Vec::from_iter(uses.iter().map(String::as_str)));
            imports.extend(uses.into_iter().map(|used| (name(at), used)));
        }

        let (count, places) = repository.propose(|proposal| {
            let mut places = BTreeMap::new();
            for (at, component) in proposal.components.iter().enumerate() {
                places.extend(component.parts.iter().map(|part| (part.name.clone(), at)));
            }
            places.extend(proposal.shared.iter().map(|it| (it.part.name.clone(), usize::MAX)));
            (proposal.components.len(), places)
        });

        prop_assert!((3..=8).contains(&count));
        prop_assert_eq!(BTreeSet::from_iter(places.keys().cloned()), (0..packages.len()).map(name).collect());
        // Components come importers first, so with no cycle every import runs down the list.
        for (from, to) in imports {
            prop_assert!(places[&from] <= places[&to], "{from} imports {to}");
        }
    }
}

#[test]
fn add_ons_in_a_directory_of_their_own_are_a_component() {
    let mut repository = Repository::of(&[]);
    repository.add_package("till", 9000, &[]);
    let add_ons = [
        ("stores", ["disk", "memory", "sql"]),
        ("printers", ["ink", "laser", "thermal"]),
        ("scales", ["bench", "floor", "hook"]),
    ];
    for (directory, name) in add_ons.iter().flat_map(|(it, names)| names.map(|name| (it, name))) {
        let manifest = format!(r#"{{"name": "till-{name}"}}"#);
        repository.add(&format!("{directory}/{name}/package.json"), &manifest);
        let code = format!("import '../../packages/till/index.js';\n{}", "f();\n".repeat(900));
        repository.add(&format!("{directory}/{name}/index.js"), &code);
    }
    assert_eq!(repository.titles(), ["printers", "scales", "stores", "till"]);
}

#[test]
fn add_ons_that_all_fit_have_a_component_each() {
    let mut repository = Repository::of(&[]);
    repository.add_package("till", 9000, &[]);
    for name in ["disk", "ink", "laser", "memory", "sql", "thermal"] {
        repository.add_package(name, 900, &["till"]);
    }
    assert_eq!(repository.titles(), ["disk", "ink", "laser", "memory", "sql", "thermal", "till"]);
}
