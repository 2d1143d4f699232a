//! Reading one rule. Whatever is unclear is an error, since passing over it could lift a restriction.

use serde_json::Value;

use super::{Exception, Rule, RuleKind, Selection, Selector};
use crate::fields::Fields;

/// The key that tells each kind.
const KINDS: [&str; 5] = ["layers", "deny", "independent", "only", "acyclic"];
const OPTIONS: &str = "because, indirect, allowTypes, allowDynamic, includeIgnored or except";

/// Whether a place in a rule may name packages, which import nothing that we can see.
#[derive(Clone, Copy, PartialEq)]
enum Packages {
    Allowed,
    Refused,
}

pub(super) fn rule(mut fields: Fields<'_>) -> Option<Rule> {
    let keys = fields.unread();
    let kinds: Vec<_> =
        KINDS.into_iter().filter(|kind| keys.iter().any(|key| key == kind)).collect();
    let [name] = kinds[..] else {
        let found = if keys.is_empty() { "no key".to_owned() } else { keys.join(", ") };
        let expected = KINDS.join(", ");
        fields.report_whole(format_args!("expected exactly one of {expected}; found {found}"));
        return None;
    };
    let kind = kind(&mut fields, name);
    let because = fields.get("because");
    let indirect = fields.get("indirect").unwrap_or_default();
    let allow_types = fields.get("allowTypes").unwrap_or_default();
    let allow_dynamic = fields.get("allowDynamic").unwrap_or_default();
    let include_ignored = fields.get("includeIgnored").unwrap_or_default();
    let except = fields.objects("except", exception).into_iter().flatten().flatten().collect();
    let layout = fields.finish_exactly(OPTIONS);
    Some(Rule {
        kind: kind?,
        because,
        indirect,
        allow_types,
        allow_dynamic,
        include_ignored,
        except,
        layout,
    })
}

fn kind(fields: &mut Fields<'_>, name: &str) -> Option<RuleKind> {
    Some(match name {
        "layers" => RuleKind::Layers { layers: layers(fields)? },
        "deny" => {
            let from = field(fields, "from", Packages::Refused);
            let deny = field(fields, "deny", Packages::Allowed);
            RuleKind::Deny { from: from?, deny: deny? }
        }
        "only" => {
            let to = field(fields, "to", Packages::Allowed);
            let only = field(fields, "only", Packages::Refused);
            RuleKind::Only { to: to?, only: only? }
        }
        "acyclic" => RuleKind::Acyclic { acyclic: field(fields, name, Packages::Refused)? },
        _ => RuleKind::Independent { independent: field(fields, name, Packages::Refused)? },
    })
}

fn layers(fields: &mut Fields<'_>) -> Option<Vec<Selection>> {
    let values: Vec<Value> = fields.require("layers").list("layers")?;
    if matches!(values[..], [] | [Value::String(_)]) {
        fields.report("layers", "fewer than two layers forbid nothing");
    }
    let mut layers = Vec::new();
    for (at, value) in values.into_iter().enumerate() {
        match selection(value, Packages::Refused) {
            Ok(layer) => layers.push(layer),
            Err(problem) => fields.report(&format!("layers[{at}]"), problem),
        }
    }
    Some(layers)
}

fn exception(mut fields: Fields<'_>) -> Option<Exception> {
    let from = field(&mut fields, "from", Packages::Refused);
    let to = field(&mut fields, "to", Packages::Allowed);
    fields.finish_exactly("from or to");
    Some(Exception { from: from?, to: to? })
}

fn field(fields: &mut Fields<'_>, key: &str, packages: Packages) -> Option<Selection> {
    let value = fields.require(key).take(key)?;
    selection(value, packages).map_err(|problem| fields.report(key, problem)).ok()
}

fn selection(value: Value, packages: Packages) -> Result<Selection, String> {
    let selection = match value {
        Value::Array(items) if items.is_empty() => return Err("the list is empty".to_owned()),
        Value::Array(_) => serde_json::from_value(value).map(Selection::Many),
        _ => serde_json::from_value(value).map(Selection::One),
    };
    let selection = selection.map_err(|error| error.to_string())?;
    let is_refused = |it: &&Selector| packages == Packages::Refused && it.package().is_some();
    match selection.as_slice().iter().find(is_refused) {
        Some(package) => Err(format!("'{package}' can stand only in deny or to")),
        None => Ok(selection),
    }
}
