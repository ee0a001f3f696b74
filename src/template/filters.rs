//! The filters and tests that a template has besides the engine's own.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use minijinja::value::{Kwargs, Rest, Value, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State};
use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// Searching is work that the engine does not count by itself.
const SEARCHED_BYTES_PER_STEP: usize = 64;
const STEPS_PER_PATTERN: u64 = 2000;

/// Whether a text names a file or folder, from the root or from the file that is given second.
pub type IsPath = Arc<dyn Fn(&str, &str) -> bool + Send + Sync>;

pub fn add(environment: &mut Environment, is_path: IsPath) {
    minijinja_contrib::add_to_environment(environment);
    environment.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    environment.add_filter("default", default);
    environment.add_filter("d", default);
    environment.add_filter("truncate", |state: &mut State, value: &Value, given: Rest<ValueOrKwargs>| {
        minijinja_contrib::filters::truncate(state, value, by_name(&["length", "killwords", "end", "leeway"], &given))
    });
    environment.add_filter("wordwrap", |value: &Value, given: Rest<ValueOrKwargs>| {
        let names = ["width", "break_long_words", "wrapstring", "break_on_hyphens"];
        minijinja_contrib::filters::wordwrap(value, by_name(&names, &given))
    });
    let compiled: Mutex<HashMap<String, Arc<Regex>>> = Mutex::default();
    environment.add_filter("findall", move |state: &mut State, text: &str, pattern: &str| {
        let known = compiled.lock().unwrap_or_else(PoisonError::into_inner).get(pattern).cloned();
        let regex = match known {
            Some(regex) => regex,
            None => {
                state.consume_fuel(STEPS_PER_PATTERN)?;
                let regex = Arc::new(compile(pattern).map_err(|why| Error::new(ErrorKind::InvalidOperation, why))?);
                compiled.lock().unwrap_or_else(PoisonError::into_inner).insert(pattern.to_owned(), Arc::clone(&regex));
                regex
            }
        };
        state.consume_fuel((text.len() / SEARCHED_BYTES_PER_STEP) as u64)?;
        Ok::<Value, Error>(findall(&regex, text))
    });
    environment.add_test("path", move |state: &State, written: &str| {
        let file = state.lookup("r").and_then(|record| record.get_attr("file").ok()).unwrap_or_default();
        is_path(written, file.as_str().unwrap_or(""))
    });
}

pub fn compile(pattern: &str) -> Result<Regex, String> {
    Regex::builder().syntax(syntax::Config::new().multi_line(true)).build(pattern).map_err(|error| {
        let cause = error.syntax_error().map_or(error.to_string(), ToString::to_string);
        format!("bad pattern: {}", cause.lines().last().unwrap_or("").trim_start_matches("error: "))
    })
}

/// As in Python: each match, or its one group, or the list of its groups.
fn findall(regex: &Regex, text: &str) -> Value {
    let found = regex.captures_iter(text).map(|captures| {
        let group = |at: usize| Value::from(captures.get_group(at).map_or("", |span| &text[span.range()]));
        match captures.group_len() {
            count @ (1 | 2) => group(count - 1),
            count => (1..count).map(group).collect::<Vec<_>>().into(),
        }
    });
    found.collect::<Vec<_>>().into()
}

/// What a record lacks is empty rather than undefined, and a default is meant for just that.
fn default(value: &Value, fallback: Option<Value>, boolean: Option<bool>, named: Kwargs) -> Result<Value, Error> {
    let fallback = fallback.or(named.get("default_value")?);
    let replaces_false = boolean.or(named.get("boolean")?).unwrap_or(false);
    named.assert_all_used()?;
    let is_empty = value.is_undefined() || value.is_none() || value.len() == Some(0);
    let is_replaced = is_empty || replaces_false && !value.is_true();
    Ok(if is_replaced { fallback.unwrap_or_else(|| "".into()) } else { value.clone() })
}

/// Jinja2 takes by position too what minijinja's filters take only by name.
fn by_name(names: &[&str], given: &[ValueOrKwargs]) -> Kwargs {
    let mut arguments: Vec<(String, Value)> = Vec::new();
    for (&name, argument) in names.iter().zip(given) {
        match argument.try_iter().ok().filter(|_| argument.is_kwargs()) {
            Some(names) => {
                arguments.extend(names.map(|name| (name.to_string(), argument.get_item(&name).unwrap_or_default())))
            }
            None => arguments.push((name.to_owned(), Value::clone(argument))),
        }
    }
    Kwargs::from_iter(arguments)
}
