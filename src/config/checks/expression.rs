//! A check's regular expression, compiled as the settings are read.

use std::borrow::Cow;
use std::sync::Arc;

use regex_automata::meta::{BuildError, Regex};
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::util::syntax;
use serde::{Deserialize, Deserializer};

use crate::base::Span;
use crate::config::values;

const MAX_COMPILED_BYTES: usize = 10 << 20;

#[derive(Debug, Clone)]
pub struct Expression {
    pub written: String,
    regex: Arc<Regex>,
    /// Whether the pattern spells out a line end, which must then match CRLF too.
    names_line_end: bool,
}

impl Expression {
    fn compile(written: &str) -> Result<Expression, String> {
        if written.is_empty() {
            return Err("the pattern is empty, expected a regular expression, or `absent: true`".to_owned());
        }
        let config = Regex::config()
            .nfa_size_limit(Some(MAX_COMPILED_BYTES))
            .which_captures(WhichCaptures::Implicit)
            .onepass(false);
        let syntax = syntax::Config::new().multi_line(true).crlf(true);
        let regex =
            Regex::builder().configure(config).syntax(syntax).build(written).map_err(|error| refusal(&error))?;
        let names_line_end = written.contains("\\n") || written.contains('\n');
        Ok(Expression { written: written.to_owned(), regex: Arc::new(regex), names_line_end })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(&*self.searchable(text))
    }

    /// Hands each match to `visit`, up to `limit` of them, and says how many there were.
    pub fn each_match(&self, text: &str, limit: usize, mut visit: impl FnMut(Span)) -> usize {
        let searched = self.searchable(text);
        // The offsets in `searched` at which a `\r` was dropped.
        let mut dropped = Vec::new();
        if searched.len() < text.len() {
            dropped.extend(text.match_indices("\r\n").enumerate().map(|(nth, (at, _))| at - nth));
        }
        let in_text = |at: usize| at + dropped.partition_point(|&end| end < at);
        // `^` also matches after the last line end, where there is no line.
        let no_line = if searched.ends_with('\n') { searched.len() } else { usize::MAX };
        let mut count = 0;
        for found in self.regex.find_iter(&*searched).filter(|found| found.start() != no_line).take(limit) {
            visit(in_text(found.start())..in_text(found.end()));
            count += 1;
        }
        count
    }

    fn searchable<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.names_line_end && text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() }
    }
}

fn refusal(error: &BuildError) -> String {
    let Some(syntax) = error.syntax_error() else {
        let limit = MAX_COMPILED_BYTES >> 20;
        return format!(
            "the pattern compiles to more than the limit of {limit} MiB, expected smaller counts in `{{…}}`"
        );
    };
    // The lines above the last draw the pattern, which the diagnostic quotes anyway.
    let drawn = syntax.to_string();
    let cause = drawn.lines().last().unwrap_or("").trim_start_matches("error: ");
    format!(
        "bad pattern: {cause}, expected a regular expression without look-around or backreferences; \
         `\\` before a sign such as `(` means the sign itself"
    )
}

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        values::checked(deserializer, "a regular expression in single quotes", Expression::compile)
    }
}
