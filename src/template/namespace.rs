//! Keeps a template from building a value that holds itself, or nests without end.
//!
//! Printing or dropping such a value would overflow the stack. Only an assignment such as `{% set ns.x = … %}` can make
//! one, and the engine has no hook there, so each is rewritten to pass its value through [`guard`].

use minijinja::value::{Value, ValueKind};
use minijinja::{Error, ErrorKind, State};

use super::{TemplateError, names, value};
use crate::base::{Splice, splice};

pub const GUARD: &str = "_plain";
pub const REFUSAL: &str = "a namespace is given a namespace, a macro, or a value that nests too deeply";
const MAX_DEPTH: usize = 32;
const ITEMS_PER_STEP: usize = 16;

pub struct Guarded {
    pub source: String,
    /// What was added to the source, in order.
    insertions: Vec<Splice>,
}

impl Guarded {
    pub fn new(source: &str) -> Result<Guarded, TemplateError> {
        let mut insertions = Vec::new();
        for tag in names::tags(source).iter().filter(|tag| tag.first().is_some_and(|token| token.text == "set")) {
            let Some(at) = tag.iter().position(|token| matches!(token.text, "=" | "|")) else { continue };
            if !tag[..at].iter().any(|token| token.text == ".") {
                continue;
            }
            if tag[at].text == "|" {
                let help = "set a plain variable first, and assign that";
                return Err(TemplateError::new("a block for a namespace cannot have a filter", help, tag[at].span()));
            }
            insertions.push(Splice::insert(tag[at].span().end, format!("{GUARD}((")));
            insertions.push(Splice::insert(tag[tag.len() - 1].span().end, "))"));
        }
        Ok(Guarded { source: splice::apply(source, insertions.clone()), insertions })
    }

    /// The problem at its place in the template as it was written.
    pub fn in_original(&self, problem: TemplateError) -> TemplateError {
        let original = |at: usize| {
            let mut added = 0;
            for insertion in &self.insertions {
                added += at.saturating_sub(insertion.span.start + added).min(insertion.text.len());
            }
            at - added
        };
        TemplateError { span: original(problem.span.start)..original(problem.span.end), ..problem }
    }
}

/// A copy in plain lists and maps, since a lazy sequence may hide a chain of others.
pub fn guard(state: &mut State, value: &Value) -> Result<Value, Error> {
    copy(state, value, 0)
}

fn copy(state: &mut State, value: &Value, depth: usize) -> Result<Value, Error> {
    let Some(object) = value.as_object().filter(|_| !value::is_own(value)) else { return Ok(value.clone()) };
    let is_live = ["Namespace", "Macro", "Loop"].iter().any(|name| object.type_name().ends_with(name));
    if is_live || depth > MAX_DEPTH || value.kind() == ValueKind::Plain {
        return Err(Error::new(ErrorKind::InvalidOperation, REFUSAL));
    }
    state.consume_fuel(1)?;
    let is_map = value.kind() == ValueKind::Map;
    // The items of a map are its keys.
    let (mut items, mut values) = (Vec::new(), Vec::new());
    for (at, item) in value.try_iter()?.enumerate() {
        state.consume_fuel(u64::from(at % ITEMS_PER_STEP == 0))?;
        if is_map {
            values.push(copy(state, &value.get_item(&item)?, depth + 1)?);
        }
        items.push(copy(state, &item, depth + 1)?);
    }
    Ok(if is_map { Value::from_pairs(items.into_iter().zip(values)) } else { items.into() })
}
