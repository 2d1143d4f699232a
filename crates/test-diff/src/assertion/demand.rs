//! What an assertion demands, as it is read from the syntax.

use super::{
    operands::{cancels_out, classified, is_blank, measured, sliced},
    tolerance::Tolerance,
};
use crate::{
    bindings::Bindings,
    syntax::{Kind, Node, links},
    words::Token,
};

/// How much of a value an assertion pins down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Strength {
    /// It cannot fail.
    Trivial,
    /// `is not None`, `!= 3`, or one of several conditions.
    Defined,
    /// True, false, empty, of some type, or any exception.
    Truthy,
    /// `> 3`, or an exception of one type.
    Bounded,
    /// A part, a pattern, a length, an approximation, or an exception with its message.
    Partial,
    Exact,
    /// A helper of the project's, or a bare `fail()`. It is taken to be as strong as any.
    Unknown,
}

/// What an assertion asks about its subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Any of the rest.
    Value,
    /// `is not None`, `toBeDefined()`
    Presence,
    /// `assert x`, `toBeFalsy()`
    Truthiness,
    /// `is None`, `toBe(true)`: of the true or the false values, only one will do.
    Identity,
    Type,
    Exception,
    /// How a mock was called.
    Calls,
}

pub(crate) struct Demand<'a> {
    pub(crate) strength: Strength,
    pub(crate) topic: Topic,
    pub(crate) operands: Vec<&'a Node<'a>>,
    pub(crate) is_negated: bool,
    /// Whether it is content with any order or case, as `assertCountEqual` is.
    pub(super) is_lax: bool,
    /// The greatest counts.
    pub(super) tolerances: Vec<Tolerance<'a>>,
}

impl<'a> Demand<'a> {
    pub(crate) fn new(
        strength: Strength,
        operands: impl IntoIterator<Item = &'a Node<'a>>,
    ) -> Self {
        Self {
            strength,
            topic: Topic::Value,
            operands: operands.into_iter().collect(),
            is_negated: false,
            is_lax: false,
            tolerances: Vec::new(),
        }
    }

    pub(super) fn about(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    pub(super) fn allowing(mut self, tolerance: Tolerance<'a>) -> Self {
        self.tolerances.push(tolerance);
        self
    }

    /// `status in (200, 404)` has the more room, the longer its list.
    pub(super) fn among(self, allowed: &Node<'_>) -> Self {
        if allowed.kind != Kind::List {
            return self;
        }
        let allows =
            |value: &str| allowed.children.iter().any(|it| it.text.eq_ignore_ascii_case(value));
        if allows("true") && allows("false") && !self.is_negated {
            return Self { strength: Strength::Defined, ..self };
        }
        self.allowing(Tolerance::Fixed(allowed.children.len() as f64))
    }

    /// Anything passes `not in`, `!=` and their like but a few values.
    pub(super) fn negated_if(mut self, is_negated: bool) -> Self {
        if is_negated && self.strength == Strength::Exact {
            self.strength = Strength::Defined;
        }
        self.is_negated ^= is_negated;
        self
    }

    /// `len(x) == 3`, `type(x) == int` and `x[:2] == "ab"` are weaker demands on `x`.
    pub(super) fn on_whole_operands(mut self) -> Self {
        let is_of_blank = self.operands.iter().any(|operand| is_blank(operand));
        let is_exact = self.strength == Strength::Exact;
        for operand in &mut self.operands {
            if let Some(whole) = measured(operand) {
                *operand = whole;
                // A length is always a number.
                if self.topic == Topic::Type {
                    self.strength = Strength::Trivial;
                }
                // That `items` is there does not say that it has a length.
                if !self.is_negated {
                    self.topic = Topic::Value;
                }
                // As with `not items`, to want a length of 0 is a negation.
                self.is_negated ^=
                    is_of_blank && matches!(self.strength, Strength::Exact | Strength::Defined);
                self.strength = match self.strength {
                    Strength::Exact | Strength::Defined if is_of_blank => Strength::Truthy,
                    Strength::Exact => Strength::Partial,
                    other => other,
                };
            } else if let Some(whole) = classified(operand).filter(|_| is_exact) {
                (*operand, self.strength, self.topic) = (whole, Strength::Truthy, Topic::Type);
            } else if is_exact && sliced(operand).is_some() {
                self.strength = Strength::Partial;
            }
        }
        self
    }

    /// Go's `diff := cmp.Diff(want, got); diff == ""` is `want == got`.
    pub(crate) fn through_diff(self, bindings: &Bindings<'a>) -> Self {
        let call = self.operands.first().and_then(|it| links(bindings.resolve(it)).pop());
        match call.map(|it| (it.name, it.arguments())) {
            Some(("Diff", [want, got, ..])) if !self.is_negated => {
                Self::new(Strength::Exact, [want, got])
            }
            _ => self,
        }
    }

    pub(super) fn cannot_fail(&self) -> bool {
        let is_reflexive = matches!(self.operands[..], [one, other] if Token::of_code(one) == Token::of_code(other));
        let is_constant = !self.operands.is_empty()
            && self.operands.iter().all(|it| it.is_constant() || cancels_out(it));
        // `typeof x` is a word, whatever `x` is.
        let is_type_name = matches!(self.operands[..], [only] if only.text.starts_with("typeof ") && only.kind == Kind::Other)
            && matches!(self.topic, Topic::Truthiness | Topic::Presence);
        self.strength != Strength::Unknown
            && self.topic != Topic::Exception
            && (is_constant || is_reflexive || is_type_name)
    }
}
