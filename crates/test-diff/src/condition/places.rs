//! Whether a condition is about a platform, a version or a capability, going by its words.

use super::when::When;
use crate::{
    bindings::Bindings,
    syntax::{Kind, Node},
    words::{has_any, words_of},
};

#[rustfmt::skip]
const PLACES: &[&str] = &[
    "platform", "goos", "goarch", "windows", "win", "win32", "linux", "darwin", "mac", "macos", "osx",
    "unix", "posix", "bsd", "freebsd", "solaris", "aix", "plan9", "cygwin", "android", "wasm", "wasi",
    "emscripten", "amd64", "arm64", "pypy", "cpython", "jython", "py2", "py3", "jre", "jdk", "jvm",
    "deno", "bun", "cgo", "miri", "geteuid", "getuid", "emulated", "qemu", "graalvm", "ios", "firefox",
    "safari", "webkit", "chrome", "chromium", "navigator",
];
/// These name a place in `process.versions.node`, and none in a test's own `node.parent`.
#[rustfmt::skip]
const AMBIGUOUS_PLACES: &[&str] = &[
    "os", "arch", "machine", "version", "versions", "implementation", "target", "py", "python", "java",
    "node", "browser", "runtime", "race", "assertions", "short", "driver", "backend", "dialect", "vendor",
    "native", "aot", "uid",
];
#[rustfmt::skip]
pub(super) const SUPPORT: &[&str] = &[
    "has", "have", "support", "supports", "supported", "available", "installed", "which", "spec", "hasattr", "getattr", "modules",
    "missing", "unavailable", "unsupported",
];
/// A test may be run against each of these, and what one lacks is a capability.
#[rustfmt::skip]
const DATABASES: &[&str] = &[
    "sqlite", "mysql", "maria", "mariadb", "postgres", "postgresql", "oracle", "mssql", "cockroach", "cockroachdb",
];
/// `os.environ` and `System.getenv` name no platform.
const ENVIRONMENT: &[&str] = &["env", "environ", "getenv"];
/// These say that a test is unwelcome, and not where it cannot run.
#[rustfmt::skip]
const EXCUSES: &[&str] = &[
    "ci", "flaky", "broken", "slow", "failing", "fail", "fails", "environment", "todo", "fixme", "temporarily",
];
/// In a reason such as "requires root", beside those of [`SUPPORT`].
const NEEDS: &[&str] = &["requires", "needs", "reachable", "unreachable", "enabled", "allowed"];
/// In the name of a helper such as `skip_if_no_docker`.
const LACKS: &[&str] = &["no", "not", "missing", "without", "unless"];

/// When a condition whose value is not known has the value `wanted`.
pub(super) fn when_undecided<'a>(
    condition: &'a Node<'a>,
    wanted: bool,
    bindings: &Bindings<'a>,
) -> When {
    // Go runs the long tests unless it is told not to.
    if condition.text == "testing.Short()" && !wanted {
        return When::Sometimes;
    }
    let values = bindings.with_values(condition);
    if condition.any(&|it| it.kind == Kind::Name && bindings.is_local(it.text)) {
        // `server.status("version")` asks about a place, and `cart.version` is the test's own data.
        let asks_for_version = |it: &Node<'_>| {
            (it.is_string() || it.kind == Kind::Call) && has_any(&words_of(it.text), &["version"])
        };
        let is_of_place = values.iter().any(|it| has_any(&words_of(it.text), PLACES))
            || condition.any(&asks_for_version)
            || (condition.kind == Kind::Name && bindings.resolve(condition).any(&asks_for_version));
        // `hasIPv6 := supportsIPv6()`
        let is_of_support = condition.kind == Kind::Name
            && matches!(&bindings.resolve(condition).children[..], [callee] if names_support(callee.text));
        return match (is_of_place, is_of_support) {
            (true, _) => When::InSomePlaces,
            (false, true) => When::WithoutSupport,
            (false, false) => When::Sometimes,
        };
    }
    if values.iter().any(|it| names_a_place(it.text)) {
        When::InSomePlaces
    } else if condition.is_constant() {
        // `1 < 2`: nobody writes that but to decide the matter.
        When::Always
    } else if names_support(condition.text)
        || asks_for_module(condition)
        || asks_for_variant(condition)
    {
        When::WithoutSupport
    } else {
        When::Sometimes
    }
}

/// When `@DisabledOnOs(WINDOWS)`, `skipIfNoDocker(t)` or `@skip_on_ci` skips a test.
pub(crate) fn when_by_name(code: &str) -> When {
    let name = words_of(code.split('(').next().unwrap_or(code));
    if names_a_place(code) {
        When::InSomePlaces
    } else if has_any(&name, LACKS) || has_any(&name, DATABASES) {
        When::WithoutSupport
    } else {
        When::Sometimes
    }
}

/// Whether the condition may ask about the test's surroundings: a flag, a question without
/// arguments, `if err := ping(); err != nil`, or the error of Go's `net.Listen` or
/// `exec.LookPath`. `total([1]) != 3` is the test's own business.
pub(super) fn is_probe<'a>(condition: &'a Node<'a>, bindings: &Bindings<'a>) -> bool {
    let is_local = |it: &Node<'_>| it.kind == Kind::Name && bindings.is_local(it.text);
    let is_own_attempt = match &condition.children[..] {
        [error, nil] if nil.text == "nil" && is_local(error) => {
            let attempt = bindings.resolve(error);
            attempt.line == condition.line
                || ["net.", "exec."].iter().any(|it| attempt.text.starts_with(it))
        }
        _ => false,
    };
    let is_plain =
        !condition.any(&|it| matches!(it.kind, Kind::Literal | Kind::Binary) || is_local(it));
    (is_plain || is_own_attempt) && !is_an_excuse(condition.text)
}

/// `"Cython is not installed"`, `"no server"`, `"requires root"`
pub(super) fn names_a_lack(reason: &str) -> bool {
    let words = words_of(reason);
    let is_lack = has_any(&words, SUPPORT)
        || has_any(&words, NEEDS)
        || reason.to_lowercase().contains("\"no ");
    is_lack && !has_any(&words, EXCUSES)
}

/// `os.getenv("CI")`, `skip_flaky`
pub(crate) fn is_an_excuse(text: &str) -> bool {
    let words = words_of(text);
    has_any(&words, ENVIRONMENT) || has_any(&words, EXCUSES)
}

pub(crate) fn names_a_place(text: &str) -> bool {
    let mut words = words_of(text);
    if has_any(&words, ENVIRONMENT) || text.contains("os.path") {
        words.retain(|word| word != "os" && word != "node");
    }
    has_any(&words, PLACES)
        || has_any(&words, AMBIGUOUS_PLACES)
        || text.contains("Version")
        || names_a_version(text, &words)
}

/// `PY311`, `go1`, or a flag that ends in a number, such as `is_urllib3_1` or `NUMPY_GE_2`.
fn names_a_version(text: &str, words: &[String]) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_flag = text.chars().all(|it| it.is_alphanumeric() || it == '_');
    if is_flag && words.len() > 1 && words.last().is_some_and(|last| is_number(last)) {
        return true;
    }
    words
        .iter()
        .filter_map(|word| word.strip_prefix("py").or(word.strip_prefix("go")))
        .any(is_number)
}

/// `HAS_YAML`, `supportsBlob()`, or a constant with a long name, such as `NEW_TLS_API`.
fn names_support(text: &str) -> bool {
    let words = words_of(text);
    let is_long_constant = words.len() > 2
        && text.chars().all(|it| it == '_' || it.is_ascii_digit() || it.is_ascii_uppercase());
    (is_long_constant || has_any(&words, SUPPORT) || has_any(&words, DATABASES))
        && !has_any(&words, ENVIRONMENT)
        && !has_any(&words, &["skip", "run", "broken", "flaky"])
}

/// `yaml is None` follows an import that may fail, and `typeof Blob` asks for a global.
fn asks_for_module(condition: &Node<'_>) -> bool {
    match (condition.operator, &condition.children[..]) {
        ("is" | "is not", [name, none]) => name.kind == Kind::Name && none.text == "None",
        _ => condition.text.starts_with("typeof ") && condition.text.contains("undefined"),
    }
}

/// `protocol == Protocol.HTTP2`, in tests that are run once for each.
fn asks_for_variant(condition: &Node<'_>) -> bool {
    let ("==" | "!=", [setting, variant]) = (condition.operator, &condition.children[..]) else {
        return false;
    };
    let is_member_of_enum = variant.text.split_once('.').is_some_and(|(class, member)| {
        class.starts_with(char::is_uppercase) && !member.contains(char::is_lowercase)
    });
    is_member_of_enum
        && !setting.any(&|it| it.kind == Kind::Literal)
        && !is_an_excuse(condition.text)
}
