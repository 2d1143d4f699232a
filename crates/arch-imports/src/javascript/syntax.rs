//! Reading imports with the oxc parser, within a bounded stack.

use std::cell::RefCell;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    CallExpression, ExportAllDeclaration, ExportFromDeclaration, Expression, ImportDeclaration,
    ImportDeclarationSpecifier, ImportExpression, Program, TSImportEqualsDeclaration, TSImportType,
    TSModuleReference,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};

use super::{Sink, TYPE_ONLY, scanner, suspects};
use crate::{
    Tags,
    fault::{Fault, Flaw},
};

/// The parser recurses without a limit, and only it can tell code from text for certain. So it
/// gets enough stack for everything that might be a token to open a level: this much for each unit
/// of [`weight`]. Pages that it does not reach cost nothing.
const STACK_PER_UNIT: usize = if cfg!(debug_assertions) { 8 << 10 } else { 1 << 10 };

/// A heavier text, of about a megabyte, is left to the scanner.
const MAX_WEIGHT: usize = 400_000;

/// The parser reads `a<(…` both as a type and as an expression, so each one within another doubles
/// its work. A text with more is left to the scanner.
const MAX_AMBIGUITY: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// With JSX.
    JavaScript,
    /// JavaScript that may have Flow's types, which the parser does not know.
    Flow,
    TypeScript,
    Tsx,
    Declarations,
}

impl Dialect {
    /// The grammars to try, in order. Build tools accept types in JavaScript files, and
    /// TypeScript's own JSX only in `.tsx`.
    fn grammars(self) -> Vec<SourceType> {
        let javascript = SourceType::unambiguous().with_jsx(true);
        match self {
            Self::JavaScript => vec![javascript, SourceType::tsx()],
            Self::Flow => vec![javascript],
            Self::TypeScript => vec![SourceType::ts()],
            Self::Tsx => vec![SourceType::tsx()],
            Self::Declarations => vec![SourceType::d_ts()],
        }
    }
}

pub(super) fn read(text: &str, dialect: Dialect, sink: &mut Sink) -> Result<(), Flaw> {
    let weight = weight(text);
    let flaw = match scanner::ambiguity(text) {
        Err(fault) => scan(text, Flaw::Blinding(fault), sink),
        Ok(ambiguity) if ambiguity > MAX_AMBIGUITY || weight > MAX_WEIGHT => {
            scan(text, Flaw::Harmless(Fault::Unchecked), sink)
        }
        Ok(_) => {
            let stack = (weight + 128) * STACK_PER_UNIT;
            match stacker::maybe_grow(stack, stack, || parse(text, dialect, sink)) {
                Parsed::Whole(None) => return Ok(()),
                Parsed::Whole(Some(fault)) => Flaw::Harmless(fault),
                Parsed::Flow => scan(text, Flaw::Harmless(Fault::Flow), sink),
                Parsed::Failed(_) if is_template(text) => {
                    scan(text, Flaw::Harmless(Fault::Template), sink)
                }
                Parsed::Failed(fault) => scan(text, Flaw::Blinding(fault), sink),
            }
        }
    };
    suspects::read(text, sink);
    Err(flaw)
}

/// Reads a text that has `flaw` with the scanner, which may find a worse one.
fn scan(text: &str, flaw: Flaw, sink: &mut Sink) -> Flaw {
    match (scanner::read(text, sink), flaw) {
        (Err(fault), Flaw::Harmless(_)) => Flaw::Blinding(fault),
        (_, flaw) => flaw,
    }
}

/// Whether the text has the tags of Django, Jinja, Liquid, ERB or EJS.
fn is_template(text: &str) -> bool {
    [("{% ", "%}"), ("{%- ", "%}"), ("<%", "%>")]
        .iter()
        .any(|(open, close)| text.split_once(open).is_some_and(|(_, rest)| rest.contains(close)))
}

/// Four for each opening bracket and one for whatever else might start a token, in code or in text.
fn weight(text: &str) -> usize {
    // With no branch and a narrow sum, this compiles to vector instructions.
    let is_letter = |byte: u8| (byte | 0x20).wrapping_sub(b'a') < 26;
    let weigh = |(&before, &byte): (&u8, &u8)| {
        let may_start = (byte > b' ') & !(is_letter(before) & is_letter(byte));
        let opens = (byte == b'(') | (byte == b'[') | (byte == b'{') | (byte == b'<');
        u16::from(may_start) + 3 * u16::from(opens)
    };
    let bytes = text.as_bytes();
    let blocks = bytes.chunks(4096).zip(bytes.get(1..).unwrap_or_default().chunks(4096));
    blocks
        .map(|(before, block)| usize::from(before.iter().zip(block).map(weigh).sum::<u16>()))
        .sum()
}

enum Parsed {
    /// The whole text was read, perhaps past an error that the parser could recover from.
    Whole(Option<Fault>),
    Flow,
    Failed(Fault),
}

fn parse(text: &str, dialect: Dialect, sink: &mut Sink) -> Parsed {
    thread_local! {
        static ARENA: RefCell<Allocator> = RefCell::default();
    }
    let options = ParseOptions {
        allow_return_outside_function: true,
        allow_v8_intrinsics: true,
        preserve_parens: false,
        enable_ident_hashes: false,
        ..ParseOptions::default()
    };
    ARENA.with_borrow_mut(|arena| {
        let mut first_fault = None;
        for grammar in dialect.grammars() {
            arena.reset();
            let parsed = Parser::new(arena, text, grammar).with_options(options).parse();
            let fault = parsed.diagnostics.errors().next().map(|error| {
                let offset = error.labels.first().map_or(0, |label| label.offset());
                Fault::syntax(sink.line(offset as usize), error)
            });
            if parsed.is_flow_language || (dialect == Dialect::Flow && fault.is_some()) {
                return Parsed::Flow;
            }
            if !parsed.panicked && (fault.is_none() || reaches_end(&parsed.program)) {
                sink.visit_program(&parsed.program);
                return Parsed::Whole(fault);
            }
            first_fault = first_fault.or(fault);
        }
        Parsed::Failed(first_fault.unwrap_or_else(|| Fault::syntax(1, "it cannot be parsed")))
    })
}

/// After some errors of its lexer, the parser takes the text to have ended there.
fn reaches_end(program: &Program) -> bool {
    let statement = program.body.last().map(|statement| statement.span().end);
    let comment = program.comments.last().map(|comment| comment.span.end);
    statement.max(comment).unwrap_or(0) as usize >= program.source_text.trim_end().len()
}

impl<'a> Visit<'a> for Sink<'_> {
    fn visit_program(&mut self, program: &Program<'a>) {
        walk::walk_program(self, program);
        for comment in &program.comments {
            let text = comment.span.source_text(program.source_text);
            scanner::read_comment(text, comment.span.start as usize, self);
        }
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        let names = import.specifiers.iter().flatten().map(|specifier| {
            matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(name)
                if name.import_kind.is_type())
        });
        let tags = type_tags(import.import_kind.is_type(), names);
        self.literal(&import.source.value, import.span.start as usize, tags);
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        let names = export.specifiers.iter().map(|name| name.export_kind.is_type());
        let tags = type_tags(export.export_kind.is_type(), names);
        self.literal(&export.source.value, export.span.start as usize, tags);
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        let tags = type_tags(export.export_kind.is_type(), []);
        self.literal(&export.source.value, export.span.start as usize, tags);
    }

    fn visit_ts_import_equals_declaration(&mut self, import: &TSImportEqualsDeclaration<'a>) {
        if let TSModuleReference::ExternalModuleReference(module) = &import.module_reference {
            let tags = type_tags(import.import_kind.is_type(), []);
            self.literal(&module.expression.value, import.span.start as usize, tags);
        }
    }

    fn visit_ts_import_type(&mut self, import: &TSImportType<'a>) {
        self.literal(&import.source.value, import.span.start as usize, TYPE_ONLY);
        walk::walk_ts_import_type(self, import);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        self.call("import", literal(&import.source), import.span.start as usize);
        walk::walk_import_expression(self, import);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let (Expression::Identifier(callee), [argument]) =
            (&call.callee, call.arguments.as_slice())
            && callee.name.as_str() == "require"
        {
            let specifier = argument.as_expression().and_then(literal);
            self.call("require", specifier, call.span.start as usize);
        }
        walk::walk_call_expression(self, call);
    }
}

/// A declaration is erased if it is marked `type`, or if it has names and each of them is.
fn type_tags(is_marked: bool, names: impl IntoIterator<Item = bool>) -> Tags {
    let are_all_marked = names.into_iter().reduce(|all, name| all && name) == Some(true);
    Tags { type_only: is_marked || are_all_marked, ..Tags::NONE }
}

fn literal<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression.get_inner_expression() {
        Expression::StringLiteral(string) => Some(string.value.as_str()),
        Expression::TemplateLiteral(template) => Some(template.single_quasi()?.as_str()),
        _ => None,
    }
}
