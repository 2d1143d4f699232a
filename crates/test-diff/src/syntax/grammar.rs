//! What the nodes and fields of tree-sitter's grammars become. The grammars share most names.

use std::sync::OnceLock;

use super::node::{Field, Kind};
use crate::paths::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// It becomes a node of this kind, without its children.
    Leaf(Kind),
    Branch(Kind),
    /// A literal, unless it interpolates.
    Text,
    /// `!x`, `-1`, `&x` and so on.
    Unary,
    /// Its first child takes its place.
    First,
    /// Its only child takes its place.
    Only,
    /// Its children take its place.
    Spliced,
    /// The arguments of a Rust macro, which the grammar leaves unparsed.
    Tokens,
    Comment,
    Dropped,
}

#[rustfmt::skip]
const SHAPES: &[(Shape, &[&str])] = &[
    (Shape::Leaf(Kind::Name), &[
        "identifier", "property_identifier", "private_property_identifier", "field_identifier",
        "type_identifier", "package_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern",
        "shorthand_field_identifier", "primitive_type", "this", "self", "super", "crate",
    ]),
    (Shape::Leaf(Kind::Literal), &[
        "true", "false", "none", "null", "nil", "undefined", "integer", "float", "number", "regex",
        "int_literal", "float_literal", "rune_literal", "interpreted_string_literal",
        "raw_string_literal", "string_literal", "char_literal", "character_literal",
        "integer_literal", "boolean_literal", "null_literal", "decimal_integer_literal",
        "hex_integer_literal", "octal_integer_literal", "binary_integer_literal",
        "decimal_floating_point_literal", "string_content", "string_fragment", "jsx_text",
        "escape_sequence",
    ]),
    (Shape::Text, &["string", "template_string"]),
    (Shape::Branch(Kind::Call), &[
        "call", "call_expression", "new_expression", "macro_invocation", "method_invocation",
        "object_creation_expression", "annotation", "marker_annotation",
    ]),
    (Shape::Branch(Kind::Member), &[
        "attribute", "member_expression", "selector_expression", "field_expression",
        "field_access", "scoped_identifier",
    ]),
    (Shape::Branch(Kind::Binary), &[
        "binary_expression", "binary_operator", "boolean_operator", "comparison_operator",
    ]),
    (Shape::Unary, &["unary_expression", "unary_operator", "not_operator"]),
    (Shape::Branch(Kind::List), &[
        "list", "tuple", "set", "array", "array_expression", "tuple_expression", "literal_value",
        "array_initializer", "element_value_array_initializer",
    ]),
    (Shape::Branch(Kind::Pair), &["keyword_argument", "pair", "keyed_element", "element_value_pair"]),
    (Shape::Branch(Kind::Assign), &[
        "assignment", "assignment_expression", "assignment_statement", "variable_declarator",
        "short_var_declaration", "var_spec", "const_spec", "let_declaration", "const_item",
        "static_item",
    ]),
    (Shape::Branch(Kind::If), &["if_statement", "if_expression", "elif_clause"]),
    (Shape::Branch(Kind::Choice), &["conditional_expression", "ternary_expression"]),
    (Shape::Branch(Kind::Loop), &[
        "for_statement", "for_in_statement", "for_expression", "enhanced_for_statement",
        "while_statement", "while_expression",
    ]),
    (Shape::Branch(Kind::Try), &["try_statement", "try_with_resources_statement"]),
    (Shape::Branch(Kind::Catch), &["except_clause", "catch_clause"]),
    (Shape::Branch(Kind::Finally), &["finally_clause"]),
    (Shape::Branch(Kind::With), &["with_statement"]),
    (Shape::Branch(Kind::Defer), &["defer_statement"]),
    (Shape::Branch(Kind::Return), &["return_statement", "return_expression"]),
    (Shape::Leaf(Kind::Continue), &["continue_statement", "continue_expression"]),
    (Shape::Leaf(Kind::Break), &["break_statement", "break_expression"]),
    (Shape::Branch(Kind::Delete), &["delete_statement"]),
    (Shape::Branch(Kind::Throw), &["raise_statement", "throw_statement"]),
    (Shape::Branch(Kind::Assert), &["assert_statement"]),
    (Shape::Branch(Kind::Arm), &[
        "match_arm", "case_clause", "switch_case", "switch_default", "expression_case",
        "default_case", "type_case", "communication_case", "switch_rule",
        "switch_block_statement_group",
    ]),
    (Shape::Branch(Kind::Block), &["block", "statement_block", "declaration_list", "class_body"]),
    (Shape::Branch(Kind::Function), &[
        "function_definition", "lambda", "function_declaration", "function_expression",
        "generator_function", "arrow_function", "method_definition", "method_declaration",
        "func_literal", "function_item", "closure_expression", "lambda_expression",
    ]),
    (Shape::Branch(Kind::Class), &["class_definition", "class_declaration", "mod_item"]),
    (Shape::Branch(Kind::Decoration), &[
        "decorator", "modifiers", "attribute_item", "inner_attribute_item",
    ]),
    (Shape::Branch(Kind::Import), &[
        "import_statement", "import_from_statement", "import_declaration", "use_declaration",
    ]),
    (Shape::First, &[
        "await", "await_expression", "non_null_expression", "as_expression", "as_pattern",
        "satisfies_expression", "generic_function", "generic_type", "class_literal", "with_item",
    ]),
    (Shape::Only, &[
        "parenthesized_expression", "expression_statement", "else_clause", "expression_list",
        "literal_element", "reference_expression", "try_expression",
    ]),
    (Shape::Spliced, &[
        "arguments", "argument_list", "annotation_argument_list", "statement_list", "with_clause",
        "range_clause", "decorated_definition", "lexical_declaration", "variable_declaration",
    ]),
    (Shape::Tokens, &["token_tree"]),
    (Shape::Comment, &["comment", "line_comment", "block_comment"]),
    (Shape::Dropped, &[
        "string_start", "string_end", "mutable_specifier", "line_continuation", "optional_chain",
        "type_arguments", "type_annotation", "empty_statement", "pass_statement",
    ]),
];

const FIELDS: &[(Field, &[&str])] = &[
    (Field::Name, &["name", "left", "pattern"]),
    (Field::Value, &["value", "right"]),
    (Field::Body, &["body"]),
    (Field::Condition, &["condition"]),
    (Field::Bases, &["superclasses", "superclass"]),
    (Field::Parameters, &["parameters", "parameter"]),
    (Field::Alias, &["alias"]),
];

/// A grammar, with those tables by its own numbers.
pub(super) struct Grammar {
    pub(super) language: tree_sitter::Language,
    shapes: Vec<Shape>,
    fields: Vec<Field>,
}

impl Grammar {
    /// JavaScript is read as TSX. TypeScript cannot be, since `<T>x` is a cast there.
    pub(super) fn of(language: Language, path: &str) -> &'static Self {
        static GRAMMARS: [OnceLock<Grammar>; 6] = [const { OnceLock::new() }; 6];
        let (slot, grammar) = match language {
            Language::Python => (0, tree_sitter_python::LANGUAGE),
            Language::JavaScript if path.ends_with("ts") => {
                (1, tree_sitter_typescript::LANGUAGE_TYPESCRIPT)
            }
            Language::JavaScript => (2, tree_sitter_typescript::LANGUAGE_TSX),
            Language::Go => (3, tree_sitter_go::LANGUAGE),
            Language::Rust => (4, tree_sitter_rust::LANGUAGE),
            Language::Java => (5, tree_sitter_java::LANGUAGE),
        };
        GRAMMARS[slot].get_or_init(|| Self::new(language, grammar.into()))
    }

    fn new(source: Language, language: tree_sitter::Language) -> Self {
        let mut shapes = Vec::new();
        for id in 0..language.node_kind_count() as u16 {
            shapes.push(match language.node_kind_for_id(id) {
                Some("attribute") if source == Language::Rust => Shape::Branch(Kind::Call),
                _ if !language.node_kind_is_named(id) => Shape::Dropped,
                name => look_up(SHAPES, name).unwrap_or(Shape::Branch(Kind::Other)),
            });
        }
        let field = |id| look_up(FIELDS, language.field_name_for_id(id)).unwrap_or(Field::None);
        let fields = (0..=language.field_count() as u16).map(field).collect();
        Self { language, shapes, fields }
    }

    pub(super) fn shape(&self, node: tree_sitter::Node<'_>) -> Shape {
        self.shapes.get(usize::from(node.kind_id())).copied().unwrap_or(Shape::Branch(Kind::Other))
    }

    pub(super) fn field(&self, cursor: &tree_sitter::TreeCursor<'_>) -> Field {
        let field = cursor.field_id().and_then(|id| self.fields.get(usize::from(id.get())));
        field.copied().unwrap_or(Field::None)
    }
}

fn look_up<T: Copy>(table: &[(T, &[&str])], name: Option<&str>) -> Option<T> {
    let name = name?;
    table.iter().find(|(_, names)| names.contains(&name)).map(|(value, _)| *value)
}
