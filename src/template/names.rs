//! Finds wrong names in a template without running it, so also in a branch that no record takes yet.
//!
//! It follows records through loops, `set` and the filters that keep them. What it cannot follow, it leaves to the run.

use foldhash::HashMap;
use minijinja::{Environment, Template};

use super::{RECORDS, TemplateError, unknown_name};
use crate::base::Span;

/// The names that a record has.
pub struct Vocabulary<'a> {
    pub record: &'a [&'a str],
    /// The names under `relations`, with hyphens.
    pub relations: &'a [&'a str],
}

#[rustfmt::skip]
const FILTERS: &[&str] = &[
    "abs", "attr", "batch", "bool", "capitalize", "chain", "count", "d", "default", "dictsort", "e", "escape", "first",
    "float", "format", "groupby", "indent", "int", "items", "join", "last", "length", "lines", "list", "lower", "map",
    "max", "min", "pprint", "reject", "rejectattr", "replace", "reverse", "round", "safe", "select", "selectattr",
    "slice", "sort", "split", "string", "sum", "title", "tojson", "trim", "unique", "upper",
    "findall", "striptags", "truncate", "urlencode", "wordcount", "wordwrap",
];

const USUAL_TESTS: &[&str] = &["defined", "in", "path", "startingwith"];

/// What an expression stands for, as far as the names in it tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ExprType {
    Records,
    Record,
    Relations,
    Groups,
    Unknown,
}

/// A word, a quoted string or one mark, inside a tag.
pub struct TagToken<'a> {
    pub text: &'a str,
    start: usize,
}

impl TagToken<'_> {
    pub fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    fn is_word(&self) -> bool {
        self.text.starts_with(is_word_character)
    }
}

/// `record` is the variable that holds one record, in a template that is given one.
pub fn check<'a>(
    environment: &Environment,
    template: &'a Template,
    vocabulary: &'a Vocabulary,
    record: Option<&'a str>,
) -> Result<(), TemplateError> {
    let mut checker =
        NameChecker { vocabulary, variables: record.into_iter().map(|name| (name, ExprType::Record)).collect() };
    let tags = tags(template.source());
    let undeclared = template.undeclared_variables(false);
    for tag in &tags {
        checker.declare(tag);
        refuse_hyphens(tag, &undeclared)?;
    }
    let mut known: Vec<&str> = environment.globals().map(|(name, _)| name).collect();
    known.extend(checker.variables.keys().copied().chain([RECORDS, "loop"]));
    for tag in &tags {
        for (at, token) in tag.iter().enumerate().filter(|(_, token)| token.is_word()) {
            match at.checked_sub(1).map_or("", |before| tag[before].text) {
                "." => {}
                "|" if token.text == "findall" => check_pattern(environment, &tag[at + 1..])?,
                "is" if token.text != "not" && !is_known(template, "test", token.text) => {
                    return Err(unknown_name("test", token.text, USUAL_TESTS, token.span()));
                }
                "|" if FILTERS.contains(&token.text) || is_known(template, "filter", token.text) => {}
                "|" => return Err(unknown_name("filter", token.text, FILTERS, token.span())),
                _ if undeclared.contains(token.text) && !known.contains(&token.text) => {
                    let mut valid: Vec<&str> = checker.variables.keys().copied().chain([RECORDS]).collect();
                    valid.sort_unstable();
                    return Err(unknown_name("name", token.text, &valid, token.span()));
                }
                _ => _ = checker.follow(&tag[at..])?,
            }
        }
    }
    Ok(())
}

/// Jinja reads `fields.review-by` as a subtraction.
fn refuse_hyphens(tag: &[TagToken], undeclared: &std::collections::HashSet<String>) -> Result<(), TemplateError> {
    for four in tag.windows(4) {
        if let [dot, first, hyphen, second] = four
            && (dot.text, hyphen.text) == (".", "-")
            && first.span().end + 1 == second.start
            && second.text != RECORDS
            && undeclared.contains(second.text)
        {
            let span = first.start..second.span().end;
            return Err(TemplateError::new("a hyphen in a name is read as a minus", "write `_` for each hyphen", span));
        }
    }
    Ok(())
}

fn is_known(template: &Template, kind: &str, name: &str) -> bool {
    template.new_state().perform_test(kind, &[name.into()]).unwrap_or(true)
}

/// Compiles the pattern that `arguments` open with, if it is written out.
fn check_pattern(environment: &Environment, arguments: &[TagToken]) -> Result<(), TemplateError> {
    let [_, quoted, closing, ..] = arguments else { return Ok(()) };
    let read = || environment.compile_expression(quoted.text).ok()?.eval(()).ok();
    let Some(pattern) = read().filter(|pattern| closing.text == ")" && pattern.as_str().is_some()) else {
        return Ok(());
    };
    let help = "write a regular expression without look-around or backreferences, and double each `\\`";
    super::filters::compile(&pattern.to_string())
        .map(drop)
        .map_err(|message| TemplateError::new(message, help, quoted.span()))
}

struct NameChecker<'a> {
    vocabulary: &'a Vocabulary<'a>,
    /// A name that is given two kinds of value anywhere in the template is `Unknown`.
    variables: HashMap<&'a str, ExprType>,
}

impl<'a> NameChecker<'a> {
    /// Notes the variables that a tag gives a value.
    fn declare(&mut self, tag: &[TagToken<'a>]) {
        let Some((keyword, rest)) = tag.split_first() else { return };
        let end = match keyword.text {
            "for" => rest.iter().position(|token| token.text == "in"),
            "set" => rest.iter().position(|token| matches!(token.text, "=" | "|")),
            "macro" | "call" => None,
            "with" => {
                for pair in rest.windows(2).filter(|pair| pair[1].text == "=") {
                    self.variables.insert(pair[0].text, ExprType::Unknown);
                }
                return;
            }
            _ => return,
        };
        let (targets, value) = rest.split_at(end.unwrap_or(rest.len()));
        let targets: Vec<&str> = targets.iter().filter(|token| token.is_word()).map(|token| token.text).collect();
        let value = self.follow(value.get(1..).unwrap_or(&[])).unwrap_or(ExprType::Unknown);
        for (at, name) in targets.iter().enumerate() {
            let kind = match (keyword.text, value, targets.len()) {
                ("set", _, 1) => value,
                ("for", ExprType::Records, 1) => ExprType::Record,
                ("for", ExprType::Groups, 2) if at == 1 => ExprType::Records,
                _ => ExprType::Unknown,
            };
            let earlier = self.variables.entry(name).or_insert(kind);
            if *earlier != kind {
                *earlier = ExprType::Unknown;
            }
        }
    }

    /// The kind of the expression that `tokens` open with.
    fn follow(&self, tokens: &[TagToken]) -> Result<ExprType, TemplateError> {
        let Some((first, mut rest)) = tokens.split_first() else { return Ok(ExprType::Unknown) };
        let given = if first.text == RECORDS { ExprType::Records } else { ExprType::Unknown };
        let mut kind = self.variables.get(first.text).copied().unwrap_or(given);
        while kind != ExprType::Unknown {
            match rest {
                [dot, name, after @ ..] if dot.text == "." => {
                    kind = self.part(kind, name.text, name.start)?;
                    rest = after;
                }
                [bar, filter, after @ ..] if bar.text == "|" => {
                    let (arguments, after) = after.split_at(arguments_length(after));
                    kind = self.filtered(kind, filter.text, arguments)?;
                    rest = after;
                }
                [next, ..] if next.text != "if" || rest.iter().any(|token| token.text == "else") => {
                    return Ok(ExprType::Unknown);
                }
                _ => break,
            }
        }
        Ok(kind)
    }

    fn part(&self, whole: ExprType, name: &str, start: usize) -> Result<ExprType, TemplateError> {
        let span = start..start + name.len();
        match whole {
            ExprType::Record if name == "relations" => Ok(ExprType::Relations),
            ExprType::Record if !self.vocabulary.record.contains(&name) => {
                let mut problem = unknown_name("name", name, self.vocabulary.record, span);
                problem.help.push_str(&format!(" (a record's own field is `fields.{name}`)"));
                Err(problem)
            }
            ExprType::Relations if self.vocabulary.relations.contains(&&*name.replace('_', "-")) => {
                Ok(ExprType::Records)
            }
            ExprType::Relations => {
                let mut problem = unknown_name("relation", name, self.vocabulary.relations, span);
                // After a dot, a hyphen is a minus.
                problem.help = problem.help.replace('-', "_");
                Err(problem)
            }
            _ => Ok(ExprType::Unknown),
        }
    }

    fn filtered(&self, input: ExprType, filter: &str, arguments: &[TagToken]) -> Result<ExprType, TemplateError> {
        if input != ExprType::Records {
            return Ok(ExprType::Unknown);
        }
        let named = arguments.windows(3).find(|three| three[0].text == "attribute").map(|three| &three[2]);
        let first = match filter {
            "selectattr" | "rejectattr" | "groupby" => arguments.get(1),
            _ => None,
        };
        if let Some(quoted) = named.or(first).filter(|token| token.text.starts_with(['"', '\''])) {
            self.check_paths(quoted)?;
        }
        Ok(match filter {
            "selectattr" | "rejectattr" | "sort" | "reverse" | "list" | "unique" => ExprType::Records,
            "first" | "last" => ExprType::Record,
            "groupby" => ExprType::Groups,
            _ => ExprType::Unknown,
        })
    }

    /// Checks an attribute in quotes, such as `"fields.area"` or `"status, date"`.
    fn check_paths(&self, quoted: &TagToken) -> Result<(), TemplateError> {
        let mut start = quoted.start + 1;
        for path in quoted.text.trim_matches(['"', '\'']).split(',') {
            let mut kind = ExprType::Record;
            for name in path.split('.') {
                kind = self.part(kind, name.trim(), start + name.len() - name.trim_start().len())?;
                start += name.len() + 1;
            }
        }
        Ok(())
    }
}

/// How many tokens the brackets that `tokens` open with take up.
fn arguments_length(tokens: &[TagToken]) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "(" => depth += 1,
            _ if depth == 0 => return 0,
            ")" if depth == 1 => return at + 1,
            ")" => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The tokens of each `{{ }}` and `{% %}`, in a template that is known to parse.
pub fn tags(source: &str) -> Vec<Vec<TagToken<'_>>> {
    let past = |from: usize, end: &str| source[from..].find(end).map_or(source.len(), |at| from + at + end.len());
    let mut tags = Vec::new();
    let mut at = past(0, "{");
    while at < source.len() {
        match source.as_bytes()[at] {
            b'#' => at = past(at, "#}"),
            opening @ (b'{' | b'%') => {
                at += 1;
                let tag = read_tag(source, &mut at, if opening == b'{' { "}}" } else { "%}" });
                if opening == b'%' && tag.first().is_some_and(|token| token.text == "raw") {
                    at = past(at, "endraw");
                }
                tags.push(tag);
            }
            _ => {}
        }
        at = past(at, "{");
    }
    tags
}

fn read_tag<'a>(source: &'a str, at: &mut usize, closing: &str) -> Vec<TagToken<'a>> {
    let mut tokens = Vec::new();
    while let Some(first) = source[*at..].chars().next() {
        let rest = &source[*at..];
        if rest.starts_with(closing) {
            break;
        }
        let length = match first {
            '"' | '\'' => quoted_length(rest, first),
            _ if is_word_character(first) => rest.find(|c| !is_word_character(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let controls_space = matches!(first, '-' | '+') && (tokens.is_empty() || rest[1..].starts_with(closing));
        if !first.is_whitespace() && !controls_space {
            tokens.push(TagToken { text: &rest[..length], start: *at });
        }
        *at += length;
    }
    tokens
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        if c == quote {
            return at + 1;
        }
        if c == '\\' {
            characters.next();
        }
    }
    text.len()
}
