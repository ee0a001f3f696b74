//! Jinja templates, with limits and byte spans. The only user of minijinja.

mod assertion;
mod filters;
mod names;
mod namespace;
mod value;

use std::io;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, Output, State, UndefinedBehavior};

use crate::base::{Span, phrasing, words};

pub use assertion::{Assertion, Evaluation};
pub use filters::IsPath;
pub use names::Vocabulary;
pub use value::{Object, Value};

/// The one variable that a template is given.
const RECORDS: &str = "records";
const MAX_OUTPUT_BYTES: usize = 4 << 20;
const BASE_STEPS: u64 = 300_000;
const STEPS_PER_RECORD: u64 = 1_000;
const MAX_STEPS: u64 = 10_000_000;
const MAX_DEPTH: usize = 100;
/// The engine recurses once for each bracket or operator, and the settings have room for tens of thousands. Only what is
/// used of this is ever committed.
const STACK_BYTES: usize = 512 << 20;
/// Escaping is work that the engine does not count by itself.
const ESCAPED_BYTES_PER_STEP: usize = 16;

/// How a printed value is written.
pub enum Escape {
    Json,
    Text(Box<dyn Fn(&str) -> String + Send + Sync>),
}

#[derive(Debug)]
pub struct TemplateError {
    pub message: String,
    pub help: String,
    /// The place in the template's source. Empty where no one place is at fault.
    pub span: Span,
}

impl TemplateError {
    fn new(message: impl Into<String>, help: impl Into<String>, span: Span) -> TemplateError {
        TemplateError { message: message.into(), help: help.into(), span }
    }
}

/// Fills in `source`. Wrong names are looked for first, so that they are found whatever the records are.
pub fn render(
    source: &str,
    records: Vec<Value>,
    vocabulary: &Vocabulary,
    escape: Escape,
    is_path: IsPath,
) -> Result<String, TemplateError> {
    let steps = steps_for(records.len());
    let run = || {
        let explain = |error: Error| explain(&error, source, steps);
        let environment = environment(escape, steps, is_path).map_err(explain)?;
        let written = environment.template_from_named_str("view", source).map_err(explain)?;
        names::check(&environment, &written, vocabulary, None)?;
        let guarded = namespace::Guarded::new(source)?;
        let explain = |error: Error| guarded.in_original(self::explain(&error, &guarded.source, steps));
        let template = environment.template_from_named_str("view", &guarded.source).map_err(explain)?;
        let context = minijinja::Value::from_pairs([(RECORDS, Value::list(records).0)]);
        let mut output = Bounded(Vec::new());
        template.render_captured_to(context, &mut output).map_err(explain)?;
        Ok(String::from_utf8_lossy(&output.0).into_owned())
    };
    let result = std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).ok()?.join().ok()
    });
    let help = "raise the limit on this process's memory";
    result.unwrap_or_else(|| Err(TemplateError::new("there is not enough memory to run the template", help, 0..0)))
}

/// Whether a template that is known to parse may ask if a path exists, as in `is path` or `select("path")`.
pub fn tests_paths(source: &str) -> bool {
    names::tags(source).iter().flatten().any(|token| token.text.trim_matches(['"', '\'']) == "path")
}

fn steps_for(records: usize) -> u64 {
    (BASE_STEPS + STEPS_PER_RECORD * records as u64).min(MAX_STEPS)
}

pub fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

fn environment<'a>(escape: Escape, steps: u64, is_path: IsPath) -> Result<Environment<'a>, Error> {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?;
    environment.set_syntax(syntax);
    // Without debug mode, a release build does not say where an error is.
    environment.set_debug(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(steps));
    environment.set_recursion_limit(MAX_DEPTH);
    environment.set_auto_escape_callback(|_| AutoEscape::Custom("view".into()));
    environment.set_formatter(move |out, state, value| print(out, state, value, &escape));
    filters::add(&mut environment, is_path);
    environment.add_function(namespace::GUARD, namespace::guard);
    environment.remove_global("debug");
    Ok(environment)
}

fn print(out: &mut Output, state: &mut State, value: &minijinja::Value, escape: &Escape) -> Result<(), Error> {
    if value.is_undefined() {
        return Ok(());
    }
    if value.is_safe() || matches!(state.auto_escape(), AutoEscape::None) {
        return Ok(write!(out, "{value}")?);
    }
    let Escape::Text(escape) = escape else {
        let mut json = Bounded(Vec::new());
        serde_json::to_writer(&mut json, value).map_err(|error| match error.is_io() {
            true => Error::from(ErrorKind::WriteFailure),
            false => Error::new(ErrorKind::BadSerialization, error.to_string()),
        })?;
        return Ok(out.write_str(&String::from_utf8_lossy(&json.0))?);
    };
    let shown = match value.kind() {
        ValueKind::None => return Ok(()),
        ValueKind::String => value.clone(),
        ValueKind::Seq | ValueKind::Iterable => state.apply_filter("join", &[value.clone(), ", ".into()])?,
        ValueKind::Number => return Ok(write!(out, "{value}")?),
        _ => state.apply_filter("string", std::slice::from_ref(value))?,
    };
    let text = shown.as_str().unwrap_or_default();
    if shown.is_safe() {
        return Ok(out.write_str(text)?);
    }
    state.consume_fuel((text.len() / ESCAPED_BYTES_PER_STEP) as u64)?;
    Ok(out.write_str(&escape(text))?)
}

/// A buffer that refuses to grow past the limit of output.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn explain(error: &Error, source: &str, steps: u64) -> TemplateError {
    let span = error.range().filter(|span| source.get(span.clone()).is_some()).unwrap_or(0..0);
    let detail = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    let problem = |message: String, help: &str| TemplateError::new(message, help, span.clone());
    if let Some((name, valid)) = value::unknown_name_in(error) {
        let at = source[span.clone()].rfind(name).map(|at| span.start + at);
        return unknown_name("name", name, &valid, at.map_or(span, |at| at..at + name.len()));
    }
    match error.kind() {
        ErrorKind::OutOfFuel => problem(
            format!("the template works past the limit of {steps} steps"),
            "look for a loop inside a loop; `groupby` and `selectattr` do such work in one pass",
        ),
        ErrorKind::WriteFailure => problem(
            format!("the template writes more than the limit of {} MiB", MAX_OUTPUT_BYTES >> 20),
            "print less of each record, or split the view in two",
        ),
        ErrorKind::SyntaxError => problem(
            format!("the template is not valid Jinja: {detail}"),
            "a loop reads `{% for r in records %}{{ r.title }}{% endfor %}`",
        ),
        ErrorKind::UndefinedError => problem(
            format!("`{}` has no value here", phrasing::excerpt(&source[span.clone()])),
            "check its spelling; if it is there only for some records, add `|default(\"\")`",
        ),
        ErrorKind::UnknownMethod => problem(detail, "write a filter instead, such as `r.title|upper`"),
        _ if detail == namespace::REFUSAL => {
            problem(detail, "keep only text, numbers, records, and lists or maps of those in it")
        }
        _ => problem(
            format!("the template fails here: {}", phrasing::excerpt(&detail)),
            "if a record lacks the value, test for it first, as in `{% if r.number %}`",
        ),
    }
}

fn unknown_name(kind: &str, name: &str, valid: &[&str], span: Span) -> TemplateError {
    TemplateError::new(format!("unknown {kind} `{}`", phrasing::excerpt(name)), words::suggestion(name, valid), span)
}
