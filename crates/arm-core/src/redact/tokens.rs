//! Secrets that are known by their own shape.

use std::ops::Range;

use super::values::{is_random_part, looks_random, span};

/// A prefix and the body that follows it.
struct Format {
    prefix: &'static str,
    /// The bytes of the body, beside letters and digits.
    punctuation: &'static str,
    shortest_body: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The prefix is proof enough, wherever it stands.
    Distinct,
    /// Ordinary names have the prefix too, so it must start a word and the body must look random.
    Common,
    /// The body is upper case and of exactly the shortest length.
    AwsKeyId,
    /// The prefix only introduces the secret, and stays.
    Label,
    /// The body is three or more parts joined by dots.
    Jwt,
}

const fn format(
    prefix: &'static str,
    punctuation: &'static str,
    shortest_body: usize,
    kind: Kind,
) -> Format {
    Format { prefix, punctuation, shortest_body, kind }
}

const FORMATS: &[Format] = {
    use Kind::{AwsKeyId, Common, Distinct, Jwt, Label};
    &[
        // GitHub and GitLab
        format("ghp_", "", 20, Distinct),
        format("gho_", "", 20, Distinct),
        format("ghu_", "", 20, Distinct),
        format("ghs_", "", 20, Distinct),
        format("ghr_", "", 20, Distinct),
        format("github_pat_", "_", 30, Distinct),
        format("glpat-", "_-.", 20, Distinct),
        format("glptt-", "_-", 20, Distinct),
        format("glrt-", "_-.", 20, Distinct),
        format("gldt-", "_-", 20, Distinct),
        // Clouds
        format("AKIA", "", 16, AwsKeyId),
        format("ASIA", "", 16, AwsKeyId),
        format("AIza", "_-", 30, Distinct),
        format("ya29.", "_-.", 20, Distinct),
        format("GOCSPX-", "_-", 20, Distinct),
        format("dop_v1_", "", 32, Distinct),
        format("doo_v1_", "", 32, Distinct),
        format("dapi", "", 32, Common),
        format("hvs.", "_-", 24, Common),
        format("sbp_", "", 32, Common),
        // Model providers
        format("sk-ant-", "_-", 20, Distinct),
        format("sk-proj-", "_-", 20, Distinct),
        format("sk-svcacct-", "_-", 20, Distinct),
        format("sk-", "_-", 20, Common),
        format("hf_", "", 30, Common),
        format("gsk_", "", 40, Common),
        format("xai-", "", 40, Common),
        // Payments and messaging
        format("sk_live_", "", 16, Distinct),
        format("sk_test_", "", 16, Distinct),
        format("rk_live_", "", 16, Distinct),
        format("rk_test_", "", 16, Distinct),
        format("whsec_", "+/=", 24, Distinct),
        format("shpat_", "", 32, Distinct),
        format("shpss_", "", 32, Distinct),
        format("sq0atp-", "_-", 22, Distinct),
        format("sq0csp-", "_-", 22, Distinct),
        format("xoxa-", "-", 10, Distinct),
        format("xoxb-", "-", 10, Distinct),
        format("xoxe-", "-", 10, Distinct),
        format("xoxp-", "-", 10, Distinct),
        format("xoxr-", "-", 10, Distinct),
        format("xoxs-", "-", 10, Distinct),
        format("xapp-", "-", 20, Common),
        format("hooks.slack.com/services/", "/", 20, Label),
        format("discord.com/api/webhooks/", "/_-", 40, Label),
        format("SG.", "_-.", 40, Common),
        // Registries and developer services
        format("npm_", "", 30, Distinct),
        format("pypi-AgE", "_-", 20, Distinct),
        format("rubygems_", "", 40, Distinct),
        format("dckr_pat_", "_-", 20, Distinct),
        format("lin_api_", "", 32, Distinct),
        format("ATATT3", "_-=", 40, Distinct),
        format("AGE-SECRET-KEY-", "", 40, Distinct),
        // Any issuer
        format("Bearer ", "_-.~+/=", 16, Label),
        format("eyJ", "_-", 8, Jwt),
    ]
};

/// For each byte, as bits, the formats that start with it, and those that have it second.
static FORMATS_BY_BYTE: [[u64; 256]; 2] = {
    let mut tables = [[0; 256]; 2];
    let mut index = 0;
    while index < FORMATS.len() {
        let prefix = FORMATS[index].prefix.as_bytes();
        tables[0][prefix[0] as usize] |= 1 << index;
        tables[1][prefix[1] as usize] |= 1 << index;
        index += 1;
    }
    tables
};

fn candidates(first: u8, second: u8) -> u64 {
    FORMATS_BY_BYTE[0][usize::from(first)] & FORMATS_BY_BYTE[1][usize::from(second)]
}

/// Whether some format's prefix starts with these bytes.
pub(super) fn may_start_with(first: u8, second: u8) -> bool {
    candidates(first, second) != 0
}

/// The token with which `ahead` starts.
pub(super) fn find(behind: &[u8], ahead: &[u8]) -> Option<Range<usize>> {
    let mut candidates = candidates(*ahead.first()?, *ahead.get(1)?);
    while let Some(format) = FORMATS.get(candidates.trailing_zeros() as usize) {
        if let Some(token) = format.find(behind, ahead) {
            return Some(token);
        }
        candidates &= candidates - 1;
    }
    None
}

impl Format {
    fn find(&self, behind: &[u8], ahead: &[u8]) -> Option<Range<usize>> {
        let rest = ahead.strip_prefix(self.prefix.as_bytes())?;
        if self.kind == Kind::Common && !starts_word(behind) {
            return None;
        }
        let length = match self.kind {
            Kind::AwsKeyId => {
                let id = rest.get(..self.shortest_body)?;
                span(id, |b| b.is_ascii_uppercase() || b.is_ascii_digit())
            }
            Kind::Jwt => self.jwt_length(rest)?,
            Kind::Distinct | Kind::Common | Kind::Label => self.body_length(rest),
        };
        let body = &rest[..length];
        let is_token = length >= self.shortest_body
            && match self.kind {
                Kind::Common => body.split(|b| b"-_.".contains(b)).any(is_random_part),
                Kind::Label => looks_random(body),
                Kind::Distinct | Kind::AwsKeyId | Kind::Jwt => true,
            };
        let start = if self.kind == Kind::Label { self.prefix.len() } else { 0 };
        is_token.then_some(start..self.prefix.len() + length)
    }

    fn body_length(&self, text: &[u8]) -> usize {
        span(text, |b| b.is_ascii_alphanumeric() || self.punctuation.as_bytes().contains(&b))
    }

    fn jwt_length(&self, text: &[u8]) -> Option<usize> {
        let header = self.body_length(text);
        if header < self.shortest_body || text.get(header) != Some(&b'.') {
            return None;
        }
        let length = span(text, |b| b.is_ascii_alphanumeric() || b"_-.".contains(&b));
        let length = text[..length].iter().rposition(|&b| b != b'.')? + 1;
        (length > header + self.shortest_body).then_some(length)
    }
}

/// A colour code, `\n` or `%20` ends in a letter or digit without being part of a word.
fn starts_word(behind: &[u8]) -> bool {
    match behind {
        [.., b'\\', _] | [.., b'%', _, _] | [.., b'0'..=b'9' | b'[', b'm'] | [] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
    }
}
