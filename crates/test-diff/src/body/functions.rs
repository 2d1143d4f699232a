//! Variables, and functions inside the function.

use super::walk::{Guard, Walk};
use crate::{
    assertion::is_idle_tester,
    condition::When,
    obstacle::Cause,
    stand_in::StandIn,
    syntax::{Field, Kind, Node},
};

impl<'a> Walk<'a, '_> {
    pub(super) fn assignment(&mut self, node: &'a Node<'a>) {
        let is_discarded = ["_ =", "let _ ="].iter().any(|it| node.text.starts_with(it));
        match (node.child(Field::Value), node.children.last()) {
            (Some(value), _)
                if is_discarded
                    && (value.kind == Kind::Function || value.text.starts_with("async ")) =>
            {
                self.within(Some(Guard::always(Cause::Guarded, value)), |walk| walk.node(value))
            }
            (Some(value), _) if value.kind == Kind::Function => self.function(value, node.name()),
            // Rust's `let Ok(cart) = load() else { return };`
            (Some(value), Some(other))
                if other.kind == Kind::Block && other.field == Field::None =>
            {
                self.node(value);
                self.within(Some(Guard::alternative(other, When::Sometimes)), |walk| {
                    walk.node(other)
                })
            }
            _ => self.children(node),
        }
        // Go's `t = &testing.T{}` has the failures go to a test that nothing runs.
        if node.child(Field::Name).is_some_and(|it| it.text == "t") && node.any(&is_idle_tester) {
            self.stop(Cause::Swallowed, When::Always, node);
        }
        self.body.stand_ins.extend(StandIn::of_definition(node));
        self.bindings.assign(node);
    }

    pub(super) fn definition(&mut self, function: &'a Node<'a>) {
        self.body.stand_ins.extend(StandIn::of_definition(function));
        self.function(function, function.name());
    }

    /// The methods of a class that the test hands to the code under test may assert too.
    pub(super) fn inner_class(&mut self, class: &'a Node<'a>) {
        let members = class.child(Field::Body).map(Node::statements).unwrap_or_default();
        for method in members.iter().filter(|it| it.kind == Kind::Function) {
            self.function(method, None);
        }
    }

    /// A skip or `return` in it ends only it, whatever the conditions around it.
    pub(super) fn function(&mut self, function: &'a Node<'a>, name: Option<&str>) {
        let is_unused =
            !self.is_handed_over(function) && name.is_some_and(|name| self.mentions(name) == 1);
        let outer = std::mem::take(&mut self.guards);
        let lasting = outer.iter().filter(|guard| guard.obstacle.when > When::Never);
        self.guards.extend(lasting.map(|it| Guard::of(it.obstacle.clone())));
        self.guards.extend(is_unused.then(|| Guard::always(Cause::Guarded, function)));
        let earlier = self.body.obstacles.len();
        self.inner_functions += 1;
        self.children(function);
        self.inner_functions -= 1;
        self.body.obstacles.truncate(earlier);
        self.guards = outer;
    }

    /// A method, or a function with a decorator, is called by what it is handed to.
    fn is_handed_over(&self, function: &Node<'_>) -> bool {
        let declaration = function.text.trim_start_matches("async ");
        let is_method = !["def ", "fn ", "function"].iter().any(|it| declaration.starts_with(it))
            || (declaration.starts_with("fn ")
                && function
                    .child(Field::Parameters)
                    .is_some_and(|it| it.any(&|it| it.text == "self")));
        function.field == Field::None && (is_method || self.root.text.contains('@'))
    }
}
