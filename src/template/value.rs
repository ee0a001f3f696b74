//! What a template is given to read.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::ErrorKind;
use minijinja::value::{DynObject, Enumerator, ObjectRepr, Serde};
use serde::Serialize;

#[derive(Clone)]
pub struct Value(pub(super) minijinja::Value);

/// A value whose parts are worked out only when a template asks for them.
pub trait Object: Send + Sync + 'static {
    /// The part with this name. `None` makes the name an error.
    fn get(&self, name: &str) -> Option<Value>;

    fn names(&self) -> Vec<String>;

    /// The text that it prints as, if not as a map of its parts.
    fn label(&self) -> Option<&str> {
        None
    }
}

impl Value {
    pub fn of(data: impl Serialize) -> Value {
        Value(Serde(data).into())
    }

    pub fn text(text: &str) -> Value {
        Value(text.into())
    }

    /// Text that is printed as it is, without escapes.
    pub fn source(source: String) -> Value {
        Value(minijinja::Value::from_safe_string(source))
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Value(items.into_iter().map(|item| item.0).collect::<Vec<_>>().into())
    }

    pub fn object(object: impl Object) -> Value {
        Value(minijinja::Value::from_object(Adapter(Box::new(object))))
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        self.0.get_attr(name).ok().filter(|part| !part.is_undefined()).map(Value)
    }

    pub fn as_text(&self) -> Option<&str> {
        self.0.as_str()
    }

    pub fn is_nothing(&self) -> bool {
        self.0.is_none()
    }
}

/// Whether `value` is one of our own objects, which hold no template's values.
pub(super) fn is_own(value: &minijinja::Value) -> bool {
    value.downcast_object_ref::<Adapter>().is_some()
}

struct Adapter(Box<dyn Object>);

impl fmt::Debug for Adapter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0.label().unwrap_or("…"))
    }
}

impl minijinja::value::Object for Adapter {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.0.label().is_some() { ObjectRepr::Plain } else { ObjectRepr::Map }
    }

    fn get_value(self: &Arc<Self>, key: &minijinja::Value) -> Option<minijinja::Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<minijinja::Value> {
        if let Some(value) = self.0.get(name) {
            return Some(value.0);
        }
        // An error's detail is all that the engine keeps of it, so that carries the names to `unknown_name_in`.
        let detail = format!("\0{name}\0{}\0", self.0.names().join(" "));
        Some(minijinja::Error::new(ErrorKind::UndefinedError, detail).into())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match self.0.label() {
            Some(_) => Enumerator::NonEnumerable,
            None => Enumerator::Values(self.0.names().into_iter().map(Into::into).collect()),
        }
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.0.label()?.cmp(other.downcast_ref::<Adapter>()?.0.label()?))
    }
}

/// If `error` is about a name that an [`Object`] lacks, that name and the ones that the object has.
pub(super) fn unknown_name_in(error: &minijinja::Error) -> Option<(&str, Vec<&str>)> {
    let mut parts = error.detail()?.split('\0').skip(1);
    Some((parts.next()?, parts.next()?.split(' ').collect()))
}
