//! JSON objects that people edit: every wrong field is reported, not only the first, and a rewrite
//! keeps their key order and the fields that we do not know.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Past this many problems a document is plainly something else, and reading it stops.
const MOST_PROBLEMS: usize = 100;

/// The keys of an object in the order read, with the values of those that nobody asked for.
#[derive(Debug, Clone, Default)]
pub(crate) struct KeyOrder(IndexMap<String, Slot>);

#[derive(Debug, Clone, PartialEq)]
enum Slot {
    Unknown(Value),
    /// A known field that was spelt as `null`, `[]` or `{}`.
    Blank(Value),
    Known,
}

impl KeyOrder {
    /// Writes `known` fields back in their places. `None` leaves a field out, unless it was read
    /// as a blank; a field that was not read goes after the known one before it.
    pub(crate) fn object<const N: usize>(&self, known: [(&str, Option<Value>); N]) -> Value {
        let mut fields = self.0.clone();
        let mut next = 0;
        for (key, value) in known {
            match (fields.get_full_mut(key), value) {
                (Some((at, _, slot)), value) => {
                    next = at + 1;
                    if let Some(value) = value {
                        *slot = Slot::Unknown(value);
                    }
                }
                (None, Some(value)) => {
                    fields.shift_insert(next, key.to_owned(), Slot::Unknown(value));
                    next += 1;
                }
                (None, None) => {}
            }
        }
        let present = fields.into_iter().filter_map(|(key, slot)| match slot {
            Slot::Unknown(value) | Slot::Blank(value) => Some((key, value)),
            Slot::Known => None,
        });
        Value::Object(present.collect())
    }

    /// The value to write for a flag that is off by default: none, unless it is on or was read.
    pub(crate) fn flag(&self, key: &str, is_on: bool) -> Option<Value> {
        (is_on || self.0.contains_key(key)).then_some(is_on.into())
    }

    fn unknown(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter().filter_map(|(key, slot)| match slot {
            Slot::Unknown(value) => Some((key, value)),
            Slot::Blank(_) | Slot::Known => None,
        })
    }
}

/// Order and the spelling of blanks are not content.
impl PartialEq for KeyOrder {
    fn eq(&self, other: &Self) -> bool {
        self.unknown().eq(other.unknown())
    }
}

/// One object being read. What is wrong with it goes to a list of problems, each naming its field.
pub(crate) struct Fields<'a> {
    place: String,
    layout: KeyOrder,
    problems: &'a mut Vec<String>,
}

impl Fields<'_> {
    /// Reads a whole document with `read`, or lists all that is wrong with its shape.
    pub(crate) fn document<T>(
        value: Value,
        read: impl FnOnce(Fields<'_>) -> T,
    ) -> Result<T, Vec<String>> {
        let Value::Object(object) = value else {
            return Err(vec![format!("expected an object, found {}", describe(&value))]);
        };
        let mut problems = Vec::new();
        let document = read(Fields::new(String::new(), object, &mut problems));
        if problems.is_empty() { Ok(document) } else { Err(problems) }
    }

    fn new(place: String, object: Map<String, Value>, problems: &mut Vec<String>) -> Fields<'_> {
        let slots = object.into_iter().map(|(key, value)| (key, Slot::Unknown(value)));
        Fields { place, layout: KeyOrder(slots.collect()), problems }
    }

    /// Records that the field `key` has a problem.
    pub(crate) fn report(&mut self, key: &str, problem: impl std::fmt::Display) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(format!("{}{key}: {problem}", self.place));
        }
    }

    /// Records that the object as a whole has a problem.
    pub(crate) fn report_whole(&mut self, problem: impl std::fmt::Display) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(format!("{}: {problem}", self.place.trim_end_matches('.')));
        }
    }

    /// Reports `key` if it is absent or `null`. Call it before reading the field.
    pub(crate) fn require(&mut self, key: &str) -> &mut Self {
        match self.layout.0.get(key) {
            None => self.report(key, "required, but missing"),
            Some(Slot::Unknown(Value::Null)) => self.report(key, "required, but null"),
            Some(_) => {}
        }
        self
    }

    /// Marks `key` as known and gives its value, unless it is absent or `null`.
    pub(crate) fn take(&mut self, key: &str) -> Option<Value> {
        let slot = self.layout.0.get_mut(key)?;
        let Slot::Unknown(value) = std::mem::replace(slot, Slot::Known) else { return None };
        let is_empty = value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(Map::is_empty);
        if is_empty || value.is_null() {
            *slot = Slot::Blank(value.clone());
        }
        (!value.is_null()).then_some(value)
    }

    /// A field that holds one value.
    pub(crate) fn get<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let value = self.take(key)?;
        self.convert(key, value)
    }

    /// A field that holds an array of values.
    pub(crate) fn list<T: DeserializeOwned>(&mut self, key: &str) -> Option<Vec<T>> {
        self.items(key, Self::convert)
    }

    /// A field that holds an object.
    pub(crate) fn object<T>(&mut self, key: &str, read: impl FnOnce(Fields<'_>) -> T) -> Option<T> {
        let value = self.take(key)?;
        self.enter(key, value, read)
    }

    /// A field that holds an array of objects.
    pub(crate) fn objects<T>(
        &mut self,
        key: &str,
        read: impl Fn(Fields<'_>) -> T,
    ) -> Option<Vec<T>> {
        self.items(key, |this, key, value| this.enter(key, value, &read))
    }

    /// The keys that have not been read.
    pub(crate) fn unread(&self) -> Vec<String> {
        self.layout.unknown().map(|(key, _)| key.clone()).collect()
    }

    /// Reports other spellings of `key`. It is for an optional field that imposes a restriction,
    /// which passing over as unknown would lift.
    pub(crate) fn refuse_misspelt(&mut self, key: &str) -> &mut Self {
        let is_misspelt = |(other, value): &(&String, &Value)| {
            // A text under `rule` or `part` is a note of the user's own.
            let is_slip = is_slip_for(other, key) && !value.is_string();
            *other != key
                && (is_slip || other.replace(['_', '-', ' '], "").eq_ignore_ascii_case(key))
        };
        let misspelt =
            Vec::from_iter(self.layout.unknown().filter(is_misspelt).map(|it| it.0.clone()));
        for other in misspelt {
            self.report(&other, format_args!("unknown key; expected {key}"));
        }
        self
    }

    /// Reports `rules` and `strict` in a component or part, where they would have no effect.
    pub(crate) fn refuse_misplaced(&mut self) {
        let is_misplaced = |(key, value): &(&String, &Value)| match key.as_str() {
            "rules" => value[0].is_object(),
            "strict" => value.is_boolean(),
            _ => false,
        };
        let misplaced =
            Vec::from_iter(self.layout.unknown().filter(is_misplaced).map(|it| it.0.clone()));
        for key in misplaced {
            self.report(&key, "it belongs at the top of the index");
        }
    }

    /// Ends the reading of an object that may have other fields.
    pub(crate) fn finish(self) -> KeyOrder {
        self.layout
    }

    /// Ends the reading of an object that may have no other field than `allowed`.
    pub(crate) fn finish_exactly(mut self, allowed: &str) -> KeyOrder {
        for key in self.unread() {
            self.report(&key, format_args!("unknown key; expected {allowed}"));
        }
        self.layout
    }

    fn items<T>(
        &mut self,
        key: &str,
        read: impl Fn(&mut Self, &str, Value) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = match self.take(key)? {
            Value::Array(items) => items,
            other => return self.mismatch(key, "an array", &other),
        };
        let read_items = items.into_iter().enumerate().map_while(|(at, item)| {
            (self.problems.len() < MOST_PROBLEMS).then(|| read(self, &format!("{key}[{at}]"), item))
        });
        Some(read_items.flatten().collect())
    }

    fn enter<T>(
        &mut self,
        key: &str,
        value: Value,
        read: impl FnOnce(Fields<'_>) -> T,
    ) -> Option<T> {
        let Value::Object(object) = value else { return self.mismatch(key, "an object", &value) };
        Some(read(Fields::new(format!("{}{key}.", self.place), object, self.problems)))
    }

    fn convert<T: DeserializeOwned>(&mut self, key: &str, value: Value) -> Option<T> {
        serde_json::from_value(value).map_err(|error| self.report(key, error)).ok()
    }

    fn mismatch<T>(&mut self, key: &str, expected: &str, found: &Value) -> Option<T> {
        self.report(key, format_args!("expected {expected}, found {}", describe(found)));
        None
    }
}

fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    }
}

/// Whether `typed` is `key` with one letter left out, or with two swapped. One other letter may make
/// another word, as in `roles` and `ports`.
fn is_slip_for(typed: &str, key: &str) -> bool {
    let (typed, key) = (typed.as_bytes(), key.as_bytes());
    let at = typed.iter().zip(key).take_while(|(one, other)| one == other).count();
    match (&typed[at..], &key[at..]) {
        (rest, [_, left @ ..]) if rest == left => true,
        ([a, b, rest @ ..], [c, d, left @ ..]) => (a, b, rest) == (d, c, left),
        _ => false,
    }
}
