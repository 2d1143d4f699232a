//! Secrets that are known by the name in front of them: `NAME=…`, `"name": "…"`, `--name …`,
//! `name …`.

use std::ops::Range;

use super::{
    args::{self, FlagValue},
    names::{Secrecy, is_in_name},
    values::{
        is_blank, is_one_of, is_placeholder, is_random_part, is_syntax, looks_random,
        quoted_length, span, split_end, word_length,
    },
};

const AUTHORIZATION_SCHEMES: &[&str] =
    &["basic", "bearer", "token", "digest", "negotiate", "ntlm", "apikey", "bot", "oauth"];

/// The value after the `=` or `:` with which `ahead` starts.
pub(super) fn assigned(behind: &[u8], ahead: &[u8]) -> Option<Range<usize>> {
    let key = Key::before(without_colour(behind))?;
    let separator = match ahead {
        [b':', b':', ..] | [b'=', b'=' | b'~', ..] => return None,
        [b':', b'=', ..] | [b'=', b'>', ..] => 2,
        _ => 1,
    };
    let is_tight = ahead[0] == b'=' && separator == 1 && !key.is_spaced;
    let mut gap = colour_length(&ahead[separator..]);
    if !is_tight {
        gap += span(&ahead[separator + gap..], is_blank);
        gap += colour_length(&ahead[separator + gap..]);
    }
    let mut value = Value::at(behind, ahead, separator + gap);

    if key.name.to_ascii_lowercase().ends_with(b"authorization") {
        if let Some(credentials) = value.after_scheme(ahead) {
            return (!is_placeholder(&ahead[credentials.clone()])).then_some(credentials);
        }
    } else if !value.is_quoted {
        key.extend(&mut value, ahead);
    }
    let text = &ahead[value.range.clone()];
    let is_meant_as_value = is_tight
        || value.is_quoted
        || key.introduces_data(text, &ahead[value.range.end..], gap > 0);
    (is_meant_as_value && key.secrecy.covers(text)).then_some(value.range)
}

/// The value of the flag with which `ahead` starts, when no `=` joins them.
pub(super) fn after_flag(behind: &[u8], ahead: &[u8]) -> Option<Range<usize>> {
    if behind.last().is_some_and(|&byte| byte > b' ' && !matches!(byte, b'"' | b'\'')) {
        return None;
    }
    let flag = &ahead[..span(ahead, is_in_name)];
    let (_, command) = split_end(behind, |b| !matches!(b, b'\n' | b';' | b'|' | b'&'));
    let kind = FlagValue::of(flag, command.split(|&b| !is_in_name(b)))?;

    let start = match kind {
        FlagValue::Attached => 2,
        FlagValue::Next(_) | FlagValue::UserAndPassword => {
            // A space, a continued line, or the `", "` between the items of a list.
            let gap = match &ahead[flag.len()..] {
                [b'=', ..] if kind == FlagValue::UserAndPassword => 1,
                [b'"' | b'\'', b',', rest @ ..] => 2 + span(rest, is_blank),
                [b' ', b'\\', b'\n', rest @ ..] => 3 + span(rest, is_blank),
                rest => span(rest, is_blank),
            };
            (gap > 0).then_some(flag.len() + gap)?
        }
    };
    let range = Value::at(behind, ahead, start).range;
    let secret = kind.secret_start(&ahead[range.clone()])?;
    Some(range.start + secret..range.end)
}

/// The last two letters of a password, a secret, a token and a key.
const NAME_ENDINGS: [&[u8; 2]; 4] = [b"rd", b"et", b"en", b"ey"];

/// For each byte, as bits, the endings that have it first, second, and as the gap after them.
static ENDINGS_BY_BYTE: [[u8; 256]; 3] = {
    let mut tables = [[0; 256]; 3];
    let mut index = 0;
    while index < 2 * NAME_ENDINGS.len() {
        let (ending, place) = (index / 2, index % 2);
        let letter = NAME_ENDINGS[ending][place];
        tables[place][letter as usize] |= 1 << ending;
        tables[place][letter.to_ascii_uppercase() as usize] |= 1 << ending;
        index += 1;
    }
    tables[2][b' ' as usize] = u8::MAX;
    tables[2][b'\t' as usize] = u8::MAX;
    tables[2][b'>' as usize] = u8::MAX;
    tables
};

/// Whether `text` starts with the end of a secret's name, and a gap.
pub(super) fn may_end_name(text: &[u8]) -> bool {
    let [first, second, gap, ..] = *text else { return false };
    let endings = |place: usize, byte| ENDINGS_BY_BYTE[place][usize::from(byte)];
    endings(0, first) & endings(1, second) & endings(2, gap) != 0
}

/// The value in `password VALUE` or `<password>VALUE`. The name's last two letters end
/// `through_name` and start `ahead`.
pub(super) fn beside(through_name: &[u8], ahead: &[u8]) -> Option<Range<usize>> {
    let start = 3 + span(&ahead[3..], |b| is_blank(b) || matches!(b, b'"' | b'\''));
    let value = &ahead[start..];
    is_named_beside(through_name, value).then(|| start..start + word_length(value))
}

/// Whether `after` starts with the secret that the last word of `before` names. Prose has this shape
/// too, so the value must look generated.
pub(super) fn is_named_beside(before: &[u8], after: &[u8]) -> bool {
    let value = &after[..span(after, |b| b.is_ascii_alphanumeric() || b"+/_-".contains(&b))];
    value.split(|b| b"/_-".contains(b)).any(is_random_part)
        && Secrecy::of(split_end(before, is_in_name).1) == Secrecy::Certain
}

/// A name that may announce a secret.
struct Key<'a> {
    name: &'a [u8],
    secrecy: Secrecy,
    /// What precedes the name on its line.
    lead: &'a [u8],
    is_quoted: bool,
    /// Whether a space follows it.
    is_spaced: bool,
}

impl<'a> Key<'a> {
    fn before(behind: &'a [u8]) -> Option<Self> {
        let named = match behind {
            [before @ .., b'+' | b'?'] => before,
            _ => without_type(behind),
        };
        let (rest, space) = split_end(named, is_blank);
        let (rest, quote) = split_end(rest, |b| matches!(b, b'"' | b'\'' | b'\\' | b']'));
        let (rest, name) = split_end(rest, is_in_name);
        let secrecy = Secrecy::of(name);
        (secrecy != Secrecy::None).then(|| Self {
            name,
            secrecy,
            lead: split_end(rest, |b| b != b'\n').1,
            is_quoted: !quote.is_empty(),
            is_spaced: !space.is_empty() || behind.ends_with(b" "),
        })
    }

    /// Whether it starts its line, as in a settings file, a diff of one, or a trace of headers.
    fn starts_line(&self) -> bool {
        matches!(self.lead.trim_ascii(), b"" | b"-" | b"+" | b">" | b"<" | b"export")
    }

    /// Takes an unquoted `value` past its first word, where the context shows that it goes on.
    fn extend(&self, value: &mut Value, ahead: &[u8]) {
        let start = value.range.start;
        let rest = &ahead[start..];
        if let [before @ .., quote @ (b'"' | b'\'')] = self.lead
            && !self.is_quoted
            && args::is_one_setting(split_end(before.trim_ascii_end(), is_in_name).1, self.name)
            && let Some(length) = quoted_length(rest, &[*quote])
        {
            *value = Value { range: start..start + length, is_quoted: true };
        } else if self.starts_line() {
            // In a settings file, punctuation is part of the value. After a colon, so are spaces.
            let has_words = ahead[0] == b':' && !is_placeholder(&ahead[value.range.clone()]);
            let word = span(rest, |b| b > b' ' && !matches!(b, b'"' | b'\''));
            let words = span(rest, |b| b >= b' ' && !is_syntax(b) && !b"#=,{[".contains(&b));
            let ends_setting = |&length: &usize| {
                is_end_of_line(&rest[length..])
                    && !matches!(rest[..length], [.., b';' | b',' | b'(' | b')' | b'>'])
            };
            let lengths =
                [word, if has_words { rest[..words].trim_ascii_end().len() } else { word }];
            if let Some(length) = lengths.into_iter().find(ends_setting) {
                value.range.end = start + length;
            }
        }
    }

    /// After `name:` or `name =` can come prose or source code, as in `token: Token,`.
    fn introduces_data(&self, value: &[u8], after: &[u8], follows_space: bool) -> bool {
        let is_code = matches!(after, [b'(' | b'<', ..]) || matches!(value, [b'[' | b'{', ..]);
        let is_setting = follows_space
            && self.starts_line()
            && is_end_of_line(after)
            && !matches!(value, [.., b','] | [b'&', ..]);
        let is_name_of_secret = Secrecy::of(value) == Secrecy::Certain && value.contains(&b'.');
        let is_evident = self.secrecy == Secrecy::Certain
            && (looks_random(value) || (self.is_quoted && value.iter().all(u8::is_ascii_digit)));
        // Test runners print `PASS: name`.
        !is_code && !is_name_of_secret && self.name != b"PASS" && (is_setting || is_evident)
    }
}

/// A value, without its quotes.
struct Value {
    range: Range<usize>,
    is_quoted: bool,
}

impl Value {
    fn at(behind: &[u8], ahead: &[u8], start: usize) -> Self {
        let (prefix, quote_length) = match ahead[start..] {
            [b'"' | b'\'', ..] => (0, 1),
            [b'\\', b'"' | b'\'', ..] => (0, 2),
            [b'$' | b'b', b'"' | b'\'', ..] => (1, 1),
            _ => (0, 0),
        };
        let (before, rest) = ahead.split_at(start + prefix);
        let (quote, rest) = rest.split_at(quote_length);
        // In `grep "token=" file` the quote closes a string and opens none.
        let (_, line) = split_end(behind, |b| b != b'\n');
        let closes = || {
            (count_quotes(line, quote) + count_quotes(before, quote)) % 2 == 1
                && rest.first().is_none_or(|&next| next <= b' ' || is_syntax(next) || next == b'$')
        };
        let opens = !quote.is_empty() && !closes();
        let length = opens.then(|| quoted_length(rest, quote)).flatten();
        let start = ahead.len() - rest.len();
        let end = start + length.unwrap_or_else(|| word_length(rest));
        Self { range: start..end, is_quoted: opens }
    }

    /// The credentials in `Bearer …`.
    fn after_scheme(&self, ahead: &[u8]) -> Option<Range<usize>> {
        let text = &ahead[self.range.start..];
        let (scheme, rest) = text.split_at(span(text, is_in_name));
        let start = self.range.start + scheme.len() + span(rest, is_blank);
        let end = (start + word_length(&ahead[start..])).max(self.range.end);
        let is_scheme = is_one_of(scheme, AUTHORIZATION_SCHEMES)
            || (!looks_random(scheme) && looks_random(&ahead[start..end]));
        (is_scheme && rest.first().is_some_and(|&next| is_blank(next))).then_some(start..end)
    }
}

/// `behind` without the `: str` of `api_key: str = …`.
fn without_type(behind: &[u8]) -> &[u8] {
    const TYPES: [&[u8]; 4] = [b": str ", b": &str ", b": string ", b": String "];
    let name_end = TYPES.iter().find_map(|kind| behind.strip_suffix(*kind));
    name_end.unwrap_or(behind)
}

/// The length of the terminal colour codes with which `text` starts.
fn colour_length(text: &[u8]) -> usize {
    let mut rest = text;
    while let [0x1b, b'[', code @ ..] = rest
        && let [b'm' | b'K', after @ ..] = &code[span(code, is_in_colour)..]
    {
        rest = after;
    }
    text.len() - rest.len()
}

/// `text` without the terminal colour codes at its end.
fn without_colour(mut text: &[u8]) -> &[u8] {
    while let [code @ .., b'm' | b'K'] = text
        && let ([before @ .., 0x1b, b'['], _) = split_end(code, is_in_colour)
    {
        text = before;
    }
    text
}

fn is_in_colour(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b';'
}

/// Whether the line has nothing more, or only a comment.
fn is_end_of_line(text: &[u8]) -> bool {
    matches!(text[span(text, is_blank)..], [] | [b'\n' | b'\r' | b'#', ..])
}

fn count_quotes(text: &[u8], quote: &[u8]) -> usize {
    text.windows(quote.len()).filter(|window| *window == quote).count()
}
