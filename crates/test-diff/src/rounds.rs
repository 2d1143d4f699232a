//! How often a loop or a parameter runs a test's checks, where its rows are a range of numbers.

use crate::{
    bindings::Bindings,
    syntax::{Field, Kind, Node},
    words::names,
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Rounds<'a> {
    pub(crate) count: u64,
    /// The range, or the loop's condition.
    pub(crate) code: &'a Node<'a>,
}

impl<'a> Rounds<'a> {
    /// `range(10)`, `IntStream.range(2, 12)`, `0..=9`
    pub(crate) fn of_range(range: &'a Node<'a>, bindings: &Bindings<'a>) -> Option<Self> {
        let value = bindings.resolve(range);
        let (bounds, is_closed) = match (value.kind, &value.children[..]) {
            (Kind::Call, [callee, inner]) if callee.text == "list" && inner.kind == Kind::Call => {
                return Self::of_range(inner, &Bindings::default());
            }
            (Kind::Call, [callee, bounds @ ..])
                if callee.text == "range" || callee.text.ends_with(".range") =>
            {
                (bounds, false)
            }
            (Kind::Other, bounds @ [start, _])
                if value.text.strip_prefix(start.text)?.starts_with("..") =>
            {
                (bounds, value.text.contains("..="))
            }
            _ => return None,
        };
        let bounds: Option<Vec<_>> = bounds.iter().map(|it| whole_number(it, bindings)).collect();
        let (start, end, step) = match bounds?[..] {
            [end] => (0, end, 1),
            [start, end] => (start, end, 1),
            [start, end, step] => (start, end, step),
            _ => return None,
        };
        Self::between([start, end], is_closed, step, range)
    }

    /// A loop over a range, or `for (i = 0; i < 10; i++)`.
    pub(crate) fn of_loop(statement: &'a Node<'a>, bindings: &Bindings<'a>) -> Option<Self> {
        if let Some(range) = statement.child(Field::Value) {
            // Go's `range 10`
            let up_to = |end| Self::between([0, end], false, 1, range);
            return whole_number(range, bindings)
                .map_or_else(|| Self::of_range(range, bindings), up_to);
        }
        // Go has the three clauses in a node of their own.
        let condition = statement
            .child(Field::Condition)
            .or_else(|| statement.children.first()?.child(Field::Condition))?;
        let ("<" | "<=", [counter, end]) = (condition.operator, &condition.children[..]) else {
            return None;
        };
        let head = statement.text.lines().next()?;
        let bounds = [whole_number(counter, bindings)?, whole_number(end, bindings)?];
        let step = match head.split_once(&format!("{} += ", counter.text)) {
            Some((_, rest)) => names(rest).next()?.parse().ok()?,
            None => head.contains("++").then_some(1)?,
        };
        Self::between(bounds, condition.operator == "<=", step, condition)
    }

    fn between(
        [start, end]: [i64; 2],
        is_closed: bool,
        step: i64,
        code: &'a Node<'a>,
    ) -> Option<Self> {
        let length = end.checked_sub(start)?.checked_add(i64::from(is_closed))?;
        let step = u64::try_from(step).ok().filter(|it| *it > 0)?;
        Some(Self { count: length.max(0).unsigned_abs().div_ceil(step), code })
    }
}

/// `1_000`, `8u8`, or a constant with such a value.
fn whole_number<'a>(node: &'a Node<'a>, bindings: &Bindings<'a>) -> Option<i64> {
    bindings.resolve(node).text.split(['u', 'i', 'L']).next()?.replace('_', "").parse().ok()
}
