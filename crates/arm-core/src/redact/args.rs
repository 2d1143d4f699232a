//! Secrets in a program's arguments.

use super::{
    MARKER, Redacted, keyed,
    names::{Secrecy, is_in_name},
    redact, redact_value,
    values::{is_one_of, word_length},
};

/// Programs whose short flags take a password, with those flags.
const SHORT_FLAGS: &[(&[&str], &[&str], FlagValue)] = &[
    (
        &["curl"],
        &["-u", "-su", "-sSu", "-fsSu", "--user", "-U", "--proxy-user"],
        FlagValue::UserAndPassword,
    ),
    (&["openssl"], &["-pass", "-passin", "-passout"], FlagValue::UserAndPassword),
    (
        &["sshpass", "login", "twine", "mongo", "mongosh"],
        &["-p"],
        FlagValue::Next(Secrecy::Certain),
    ),
    (&["redis-cli"], &["-a"], FlagValue::Next(Secrecy::Certain)),
];
const MYSQL_CLIENTS: &[&str] = &["mysql", "mysqldump", "mysqladmin", "mariadb"];
/// A flag's program is among this many arguments before it.
const PROGRAM_REACH: usize = 32;

/// Arguments without their secrets.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RedactedArgs {
    /// As many arguments as were given.
    pub args: Vec<String>,
    /// How many secrets were removed.
    pub count: usize,
}

/// Redacts a program and its arguments, where a secret may follow its flag as a separate argument.
///
/// ```
/// let redacted = arm_core::redact::redact_args(&["deploy", "--password", "open sesame", "web"]);
/// assert_eq!(redacted.args, ["deploy", "--password", "REDACTED", "web"]);
/// ```
pub fn redact_args(args: &[impl AsRef<str>]) -> RedactedArgs {
    let args: Vec<&str> = args.iter().map(AsRef::as_ref).collect();
    let mut redacted = RedactedArgs::default();
    for (index, arg) in args.iter().enumerate() {
        let Redacted { text, count } =
            redact_arg(&args[index.saturating_sub(PROGRAM_REACH)..index], arg);
        redacted.args.push(text.into_owned());
        redacted.count += count;
    }
    redacted
}

fn redact_arg<'a>(earlier: &[&str], arg: &'a str) -> Redacted<'a> {
    let previous = earlier.last().map_or(&b""[..], |previous| previous.as_bytes());
    let programs = earlier.iter().filter_map(|arg| arg.rsplit('/').next()).map(str::as_bytes);
    let secret_start = match FlagValue::of(arg.as_bytes(), programs.clone()) {
        Some(FlagValue::Attached) => Some(2),
        _ => FlagValue::of(previous, programs.clone())
            .filter(|kind| *kind != FlagValue::Attached && previous.iter().all(|&b| is_in_name(b)))
            .and_then(|kind| kind.secret_start(arg.as_bytes())),
    };
    let secret_start = secret_start.or_else(|| {
        if let Some((flag, value)) = arg.split_once('=')
            && let Some(kind @ FlagValue::UserAndPassword) =
                FlagValue::of(flag.as_bytes(), programs)
        {
            return Some(flag.len() + 1 + kind.secret_start(value.as_bytes())?);
        }
        let is_one_word = word_length(arg.as_bytes()) == arg.len();
        (is_one_word && keyed::is_named_beside(previous, arg.as_bytes())).then_some(0)
    });
    if let Some(start) = secret_start.filter(|&start| start < arg.len()) {
        return Redacted { text: format!("{}{MARKER}", &arg[..start]).into(), count: 1 };
    }
    // Any other argument with `=` may be a script, as in `sh -c 'TOKEN=x make | tail'`.
    if let Some((name, value)) = arg.split_once('=')
        && name.bytes().all(is_in_name)
        && (is_one_setting(previous, name.as_bytes()) || previous.contains(&b'='))
        && let Redacted { text, count: count @ 1.. } = redact_value(name, value)
    {
        return Redacted { text: format!("{name}={text}").into(), count };
    }
    redact(arg)
}

/// Whether the argument `name=…`, after `previous`, is one value to its end, spaces included.
pub(super) fn is_one_setting(previous: &[u8], name: &[u8]) -> bool {
    name.starts_with(b"-")
        || is_one_of(previous, &["env", "export", "-e", "--env", "--build-arg", "-H", "--header"])
}

/// How a flag carries a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FlagValue {
    /// `--password secret`
    Next(Secrecy),
    /// `-u user:secret`
    UserAndPassword,
    /// `-psecret`
    Attached,
}

impl FlagValue {
    /// How `flag` does, in a command that has the `earlier` words.
    pub(super) fn of<'a>(
        flag: &[u8],
        earlier: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Option<Self> {
        let name = flag.strip_prefix(b"-")?;
        let follows = |programs| earlier.clone().any(|word| is_one_of(word, programs));
        if name.starts_with(b"p") && follows(MYSQL_CLIENTS) {
            return Some(Self::Attached);
        }
        let is_named = |flags: &[&str]| flags.iter().any(|known| known.as_bytes() == flag);
        let known =
            SHORT_FLAGS.iter().find(|(programs, flags, _)| is_named(flags) && follows(programs));
        known.map(|row| row.2).or(match Secrecy::of(name) {
            Secrecy::None => None,
            secrecy => Some(Self::Next(secrecy)),
        })
    }

    /// Where in the flag's `value` the secret starts, if it has one.
    pub(super) fn secret_start(self, value: &[u8]) -> Option<usize> {
        let (start, secrecy) = match self {
            Self::Next(_) if value.starts_with(b"-") => return None,
            Self::Next(secrecy) => (0, secrecy),
            Self::Attached => (0, Secrecy::Certain),
            Self::UserAndPassword => (memchr::memchr(b':', value)? + 1, Secrecy::Certain),
        };
        secrecy.covers(&value[start..]).then_some(start)
    }
}
