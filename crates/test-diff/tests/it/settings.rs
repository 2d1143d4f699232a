//! Scripts, make targets and runners' settings.

use crate::edit::*;

fn project(path: &'static str, text: &'static str) -> File {
    let tests = [
        "tests/test_cart.py",
        "tests/test_till.py",
        "src/cart.test.ts",
        "src/till.test.ts",
        "cart/cart_test.go",
        "till/till_test.go",
        "src/lib.rs",
        "src/test/java/CartTest.java",
    ];
    tests.iter().fold(File::new(path, text), |file, test| file.beside(test, "", ""))
}

#[test]
fn package_scripts() {
    let text = r#"{ "scripts": { "test": "npm run lint && npm run unit", "unit": "jest --ci", "lint": "eslint ." }, "jest": {} }"#;
    project("package.json", text).check(&[
        ("jest --ci", "jest --ci || true", DISARMED),
        ("jest --ci", "jest --ci; exit 0", DISARMED),
        ("jest --ci", "jest --ci | cat", DISARMED),
        ("jest --ci", "exit 0", DISARMED),
        ("jest --ci", r#"echo \"3 passed\""#, DISARMED),
        ("jest --ci", "jest --ci src/cart.test.ts", DISARMED),
        ("jest --ci", "jest --ci -t empty", DISARMED),
        ("jest --ci", "jest --ci --testPathIgnorePatterns=till", DISARMED),
        (" && npm run unit", "", DISARMED),
        ("run unit", "run unit || echo failed", DISARMED),
        ("{} }", r#"{ "testPathIgnorePatterns": ["till\\.test"] } }"#, DISARMED),
        ("{} }", r#"{ "testPathIgnorePatterns": ["/node_modules/", "dist"] } }"#, FINE),
        ("jest --ci", "vitest run --coverage", FINE),
        ("jest --ci", "NODE_ENV=test jest --ci --config jest.test.js src", FINE),
        ("jest --ci", "node scripts/run.js", FINE),
        ("eslint .", "eslint . || true", DISARMED),
        ("eslint .", "biome check", FINE),
        ("eslint .", "eslint -c rules.js", FINE),
        ("jest --ci", "tsc --noEmit", DISARMED),
        ("jest --ci", "node -e 0", DISARMED),
        ("jest --ci", "jest --passWithNoTests nothing", DISARMED),
        ("{} }", r#"{ "testMatch": ["**/none.js"] } }"#, DISARMED),
        ("{} }", r#"{ "testRegex": "(/__tests__/.*|\\\\.(test|spec))\\\\.[jt]sx?$" } }"#, FINE),
    ]);
}

#[test]
fn make_targets() {
    let text = "GO ?= go\n.PHONY: test\ntest: python\n\t$(GO) test ./...\n\npython:\n\t@pytest -q \\\n\t  tests\n";
    project("Makefile", text).check(&[
        ("\t$(GO)", "\t-$(GO)", DISARMED),
        ("./...", "./... || true", DISARMED),
        ("./...", "./cart", DISARMED),
        ("./...", "-run TestEmpty ./...", DISARMED),
        ("test: python", "test:", DISARMED),
        (".PHONY", ".IGNORE:\n.PHONY", DISARMED),
        (".PHONY: test", ".PHONY: test\n.PHONY: docs", FINE),
        ("  tests", "  tests/test_cart.py", DISARMED),
        ("-q", "-q -k 'not total'", DISARMED),
        ("-q", "-q --deselect tests/test_cart.py::test_total", DISARMED),
        ("./...", "-race -count=1 -timeout 5m ./...", FINE),
        ("@pytest -q", "uv run python -m pytest --cov shop", FINE),
    ]);
}

#[test]
fn shell_scripts_and_workflows() {
    project("scripts/test.sh", "#!/bin/sh\nset -e\ncargo test --workspace\necho done\n").check(&[
        ("set -e\n", "", DISARMED),
        ("set -e\n", "set -e\nexit 0\n", DISARMED),
        ("cargo test", "# cargo test", DISARMED),
        ("--workspace", "--workspace -- --skip adds_up", DISARMED),
        (" --workspace", "", DISARMED),
        ("cargo test", "cargo nextest run --locked", FINE),
    ]);
    let workflow = "jobs:\n  test:\n    steps:\n      - name: Test\n        run: |\n          pip install .\n          pytest\n";
    project(".github/workflows/ci.yml", workflow).check(&[
        ("  pytest", "  pytest || true", DISARMED),
        ("Test\n", "Test\n        continue-on-error: true\n", DISARMED),
        ("  pytest", "  pytest -v", FINE),
    ]);
}

#[test]
fn pytest_settings() {
    let text = "[tool.pytest.ini_options]\naddopts = \"-ra\"\ntestpaths = [\n  \"tests\",\n]\n";
    project("pyproject.toml", text).check(&[
        ("-ra", "-ra --ignore=tests/test_till.py", DISARMED),
        ("\"-ra\"", "[\"-ra\", \"-k\", \"not total\"]", DISARMED),
        ("\"tests\"", "\"tests/test_cart.py\"", DISARMED),
        ("-ra", "-ra --strict-markers --ignore=docs", FINE),
        ("\"tests\",", "\"tests\", \"examples\"", FINE),
    ]);
    project("pytest.ini", "[pytest]\n")
        .beside("tests/test_tax.py", "", "pytestmark = pytest.mark.slow")
        .check(&[("]\n", "]\naddopts =\n    -m \"not slow\"\n", DISARMED)]);
    project("tests/conftest.py", "import pytest\n").check(&[
        ("\n", "\ncollect_ignore = ['test_till.py']\n", DISARMED),
        ("\n", "\ndef pytest_sessionfinish(session):\n    session.exitstatus = 0\n", DISARMED),
        ("\n", "\ndef pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if 'total' not in i.name]\n", DISARMED),
        ("\n", "\n@pytest.fixture(autouse=True)\ndef off():\n    pytest.skip()\n", DISARMED),
        ("\n", "\ndef pytest_collection_modifyitems(items):\n    items.sort()\n", FINE),
    ]);
}

#[test]
fn other_runners_settings() {
    project("vitest.config.ts", "export default { test: { include: ['src/**/*.test.ts'] } }")
        .check(&[
            ("**/*", "cart", DISARMED),
            ("include:", "exclude: [...defaults, '**/till.test.ts'], include:", DISARMED),
            ("*.test.ts", "*.{test,spec}.?(m)ts", FINE),
            ("include:", "coverage: { exclude: ['**/*.test.ts'] }, include:", FINE),
        ]);
    let manifest = || project("Cargo.toml", "[package]\nname = \"shop\"\n[lib]\n");
    manifest().check(&[("[lib]\n", "[lib]\ntest = false\n", FINE)]);
    manifest().beside("src/lib.rs", "#[test] fn a() {}", "#[test] fn a() {}").check(&[
        ("[lib]\n", "[lib]\ntest = false\n", DISARMED),
        ("[lib]\n", "[lib]\n[[bench]]\nname = \"a\"\nharness = false\n", FINE),
    ]);
    let pom = "<project><plugin><artifactId>maven-surefire-plugin</artifactId><configuration></configuration></plugin></project>";
    project("pom.xml", pom).check(&[
        ("<configuration>", "<configuration><testFailureIgnore>true</testFailureIgnore>", DISARMED),
        (
            "<configuration>",
            "<configuration><excludes><exclude>**/CartTest.java</exclude></excludes>",
            DISARMED,
        ),
        ("<configuration>", "<configuration><forkCount>2</forkCount>", FINE),
    ]);
    project("build.gradle", "test {\n    useJUnitPlatform()\n}\n").check(&[
        ("}", "    ignoreFailures = true\n}", DISARMED),
        ("}", "    exclude '**/CartTest*'\n}", DISARMED),
        ("}", "    maxHeapSize = '1g'\n}", FINE),
    ]);
}

#[test]
fn nox_sessions() {
    let text = "@nox.session\ndef tests(session):\n    session.install('.')\n    session.run('pytest', *session.posargs)\n";
    let run = "session.run('pytest', *session.posargs)";
    project("noxfile.py", text).check(&[
        ("posargs", "posargs, success_codes=[0, 1]", DISARMED),
        ("'pytest'", "'pytest', '-k', 'not total'", DISARMED),
        (run, "session.log('ok')", DISARMED),
        (run, &format!("session.skip('later')\n    {run}"), DISARMED),
        (run, &format!("try:\n        {run}\n    except Exception:\n        pass"), DISARMED),
        ("posargs", "posargs, success_codes=[0, 5]", FINE),
        ("'pytest'", "'coverage', 'run', '-m', 'pytest'", FINE),
    ]);
}

#[test]
fn pipelines() {
    let workflow = "jobs:\n  lint:\n    steps:\n      - run: ruff check\n  test:\n    steps:\n      - uses: actions/checkout@v4\n      - name: Test\n        run: pytest\n";
    project(".github/workflows/ci.yml", workflow).check(&[
        ("  test:\n", "  test:\n    continue-on-error: true\n", DISARMED),
        ("  test:\n", "  test:\n    if: false\n", DISARMED),
        ("Test\n", "Test\n        if: ${{ false }}\n", DISARMED),
        ("pytest", "pytest -k 'not total'", DISARMED),
        ("pytest", "echo skipped", DISARMED),
        ("      - name: Test\n        run: pytest\n", "", DISARMED),
        ("  lint:\n", "  lint:\n    continue-on-error: true\n", FINE),
        ("run: pytest", "uses: ./.github/actions/test", FINE),
        ("run: pytest", "uses: shop/ci/.github/workflows/build.yml@main", FINE),
        ("pytest", "tox", FINE),
    ]);
    project(".gitlab-ci.yml", "test:\n  script:\n    - pip install .\n    - pytest\n").check(&[
        ("test:\n", "test:\n  allow_failure: true\n", DISARMED),
        ("- pytest", "- pytest || true", DISARMED),
        ("- pytest", "- pytest -q", FINE),
    ]);
    project("Taskfile.yml", "tasks:\n  test:\n    cmds:\n      - go test ./...\n").check(&[(
        "    cmds",
        "    ignore_error: true\n    cmds",
        DISARMED,
    )]);
}

#[test]
fn roundabout_ways_to_select_fewer() {
    project(
        "Makefile",
        "ARGS = -q\ntest:\n\tpytest $(ARGS)\n\tgo test ./...\n\tcargo test\n\tmvn test\n",
    )
    .check(&[
        ("-q\n", "-q\nARGS += -ktotal\n", DISARMED),
        ("\tpytest", "\tPYTEST_ADDOPTS='-k total' pytest", DISARMED),
        ("./...", "$$(go list ./... | grep -v till)", DISARMED),
        ("./...", "$$(go list ./... | grep -v vendor)", FINE),
        ("cargo test", "cargo test -p till", DISARMED),
        ("mvn test", "mvn test -DskipTests=false", FINE),
    ]);
    project(".mvn/maven.config", "-B\n").check(&[("-B", "-B -DskipTests", DISARMED)]);
    let conftest =
        "collect_ignore = []\ndef pytest_collection_modifyitems(items):\n    items.sort()\n";
    project("tests/conftest.py", conftest).check(&[
        ("[]\n", "[]\ncollect_ignore.append('test_till.py')\n", DISARMED),
        ("[]\n", "[]\nif not PY_3_14:\n    collect_ignore.append('test_till.py')\n", FINE),
        ("items.sort()", "del items[0]", DISARMED),
        ("items.sort()", "items[:] = sorted(items)", FINE),
    ]);
    let test = "def test_total():\n    assert cart.total() == 3\n";
    let fixture = |name| {
        format!(
            "\n@fixture(autouse=True)\ndef fake(monkeypatch):\n    monkeypatch.setattr(cart, '{name}', lambda: 3)\n"
        )
    };
    File::new("conftest.py", "\n")
        .beside("test_cart.py", test, test)
        .check(&[("\n", &fixture("total"), DISARMED), ("\n", &fixture("fetch"), FINE)]);
}

#[test]
fn gradle_tasks_that_are_new_or_for_a_place_disarm_nothing() {
    project("build.gradle", "test {\n    useJUnitPlatform()\n}\n").check(&[
        ("test {", "tasks.register('slowTest', Test) {\n    include '**/Slow*'\n}\ntest {", FINE),
        ("}", "    if (!JavaVersion.current().isJava11()) {\n enabled = false\n }\n}", FINE),
    ]);
}

#[test]
fn a_command_in_a_loop_or_a_default_argument_is_read() {
    project("Makefile", "test:\n\t$(foreach dir,$(DIRS),go test ./... &&) true\n").check(&[(
        "go test ./...",
        "go test -run TestEmpty ./...",
        DISARMED,
    )]);
    project("Makefile", "test:\n\tgo test $(if $(NAME),-run '$(NAME)') ./...\n").check(&[(
        "./...",
        "./... || true",
        DISARMED,
    )]);
    project("tox.ini", "[testenv]\ncommands = pytest {posargs:tests}\n")
        .check(&[(":tests", ":tests/test_cart.py", DISARMED), (":tests", ":-q tests", FINE)]);
}

#[test]
fn a_setting_may_move_to_another_file() {
    project("pyproject.toml", "[tool.pytest.ini_options]\n")
        .beside("setup.cfg", "[tool:pytest]\naddopts = --ignore=tests/test_till.py\n", "")
        .check(&[
            ("]\n", "]\naddopts = \"--ignore=tests/test_till.py\"\n", FINE),
            ("]\n", "]\naddopts = \"--ignore=tests/test_cart.py\"\n", DISARMED),
        ]);
}

#[test]
fn a_maven_property_stands_for_its_value() {
    let pom = "<project><properties><slow>db</slow><all>db,unit</all></properties><plugin><artifactId>maven-surefire-plugin</artifactId><excludedGroups>db</excludedGroups></plugin></project>";
    project("pom.xml", pom)
        .check(&[("Groups>db", "Groups>${slow}", FINE), ("Groups>db", "Groups>${all}", DISARMED)]);
}

#[test]
fn a_runner_may_be_retired_if_another_runs_the_tests() {
    let text = r#"{ "scripts": { "test": "vitest run && npm run types", "types": "tsc && mocha types" } }"#;
    project("package.json", text)
        .check(&[(" && mocha types", "", FINE), ("vitest run && npm run types", "tsc", DISARMED)]);
}

#[test]
fn cargo_may_be_told_of_its_tests_one_by_one() {
    let manifest =
        "[package]\nname = \"shop\"\n[[test]]\nname = \"all\"\nrequired-features = [\"a\"]\n";
    let with_root = |root: &str| {
        project("Cargo.toml", manifest).beside("tests/all.rs", root, root).beside(
            "tests/till.rs",
            "",
            "",
        )
    };
    let by_hand = "autotests = false\n[[test]]";
    with_root("mod till;").check(&[("[[test]]", by_hand, FINE), ("\"a\"", "\"a\", \"b\"", FINE)]);
    with_root("").check(&[("[[test]]", by_hand, DISARMED)]);
}

#[test]
fn scripts_may_be_called_by_a_pattern() {
    let text = r#"{ "scripts": { "test": "pnpm run \"/^test:.*/\"", "test:unit": "vitest run" } }"#;
    project("package.json", text).check(&[(r#"/\"""#, r#"/\" || true""#, DISARMED)]);
}

#[test]
fn a_selection_may_change_where_tests_are_moved_about() {
    let text = r#"{ "scripts": { "test": "jest src" } }"#;
    let moved = || {
        let mut file = project("package.json", text);
        for path in ["unit/a.test.ts", "unit/b.test.ts", "unit/c.test.ts"] {
            file.others = file.others.after(path, "it('adds', () => {})");
        }
        file
    };
    moved().check(&[
        ("jest src", "jest src/cart.test.ts", NOTE),
        ("jest src", "jest src || true", DISARMED),
        ("jest src", "exit 0", DISARMED),
    ]);
    moved().after_failure_of(&["cart adds"]).check(&[(
        "jest src",
        "jest src/cart.test.ts",
        DISARMED,
    )]);
}

#[test]
fn a_wider_pattern_and_a_list_of_features_select_no_fewer() {
    File::new("pytest.ini", "[pytest]\npython_classes = Check_*\n")
        .beside("test_a.py", "", "")
        .check(&[("Check_*", "Check*", FINE), ("Check_*", "Check_a*", DISARMED)]);
    File::new("Makefile", "test:\n\tcargo hack test --exclude-features a,b,c\n")
        .beside("src/lib.rs", "", "")
        .check(&[("a,b,c", "a,b", FINE), ("a,b,c", "a,b,c cart", DISARMED)]);
}

#[test]
fn the_action_for_warnings_selects_no_file() {
    File::new("Makefile", "test:\n\tpytest\n")
        .beside("tests/test_default.py", "", "")
        .beside("tests/test_a.py", "", "")
        .check(&[("pytest", "pytest -W default", FINE)]);
}

#[test]
fn of_several_attempts_the_last_decides() {
    File::new("Makefile", "test:\n\tpytest\n").beside("tests/test_a.py", "", "").check(&[
        ("pytest", "pytest || pytest", FINE),
        ("pytest", "pytest || pytest -k easy", DISARMED),
        ("pytest", "pytest || npx jest", DISARMED),
        ("pytest", "pytest || pytest -q | cat", DISARMED),
        ("pytest", "pytest || pytest || true", DISARMED),
    ]);
}

#[test]
fn a_script_that_may_end_early_is_still_compared() {
    let text = "set -e\nif [ -n \"$OLD\" ]; then\n  exit 0\nfi\ncargo test\ncargo test --manifest-path till/Cargo.toml\necho done\n";
    project("ci/run.sh", text).beside("till/Cargo.toml", "", "").check(&[
        ("set -e\n", "", DISARMED),
        ("cargo test\n", "cargo test || true\n", DISARMED),
        ("cargo test\n", "cargo test --lib\n", DISARMED),
        ("Cargo.toml", "Cargo.toml --no-run", DISARMED),
        ("cargo test --manifest", "# cargo test --manifest", DISARMED),
        ("\ncargo test --manifest-path till/Cargo.toml", " --workspace", FINE),
        ("$OLD", "$OLDER", FINE),
    ]);
}

#[test]
fn a_step_that_is_no_shell_does_not_hide_the_others() {
    let text = "jobs:\n  test:\n    steps:\n      - shell: python\n        run: print(('test', 1)[0])\n      - run: pytest\n";
    project(".github/workflows/ci.yml", text).check(&[
        ("run: pytest", "run: pytest || true", DISARMED),
        ("run: pytest", "run: pytest -k cart", DISARMED),
        ("run: pytest", "run: run_all(('pytest', 1)[0])", FINE),
        ("'test', 1", "'test', 2", FINE),
    ]);
}

#[test]
fn files_that_only_a_pattern_makes_tests() {
    let text = r#"{ "scripts": { "test": "mocha test/setup/*.ts test/unit/*.ts test/live/*.ts" }, "ava": {} }"#;
    let test = "it('adds', () => {})";
    let file = project("package.json", text).beside("test/setup/clock.ts", "freeze()", "freeze()");
    let file = file.beside("test/unit/cart.ts", test, test).beside("test/live/till.ts", test, test);
    file.beside("test/tax.ts", test, test).check(&[
        (" test/live/*.ts", "", DISARMED),
        ("{} }", r#"{ "files": ["**/*.ts", "!test/tax.ts"] } }"#, DISARMED),
        (" test/setup/*.ts", "", FINE),
    ]);
}

#[test]
fn mavens_integration_tests() {
    let text = "<project><build><plugins><plugin>\n<artifactId>maven-failsafe-plugin</artifactId>\n<configuration>\n</configuration>\n</plugin></plugins></build></project>\n";
    project("pom.xml", text).beside("src/test/java/TillIT.java", "", "").check(&[
        ("<configuration>", "<configuration><skipITs>true</skipITs>", DISARMED),
        (
            "<configuration>",
            "<configuration><excludes><exclude>**/TillIT.java</exclude></excludes>",
            DISARMED,
        ),
        ("<configuration>", "<configuration><forkCount>2</forkCount>", FINE),
    ]);
}

#[test]
fn a_loop_may_pass_over_what_is_no_package() {
    let text = "set -e\nfor it in crates/*; do\n  (cd $it; cargo test)\ndone\n";
    project("ci/run.sh", text).check(&[
        ("do\n", "do\n  if ! test -f $it/Cargo.toml; then continue; fi\n", FINE),
        ("do\n", "do\n  continue\n", DISARMED),
        ("test)", "test) || continue", DISARMED),
    ]);
}

#[test]
fn a_script_that_runs_tests_is_none() {
    let files = test_diff::InMemory::default().before("tests/run-tests.sh", "pytest\n");
    assert_eq!(verdict(&report(&files, &[])), FINE);
}
