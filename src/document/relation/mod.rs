//! Reads relations: a verb, and the records that it names.

mod clause;
mod prose;
mod scope;
mod target;

pub use clause::{opening_verb, read_clauses};
pub use prose::in_prose;
pub use scope::{is_partial, says_in_part};
pub use target::{Target, WrittenTarget, mention};

use super::id::DEFAULT_PREFIX;
use super::vocabulary::{self, Basis, Verb};
use crate::base::text::head;
use crate::base::{Span, words};
use crate::document::vocabulary::calendar::MONTHS;
use crate::document::vocabulary::prose::{DATE_AND_LIST_WORDS, is_one_of};
use crate::markup::FieldForm;
use crate::markup::passage::Phrase;

#[derive(Debug, Clone)]
pub struct Relation {
    pub verb: Verb,
    pub target: Target,
    /// The target as written, and its place.
    pub text: String,
    pub span: Span,
    /// Stated only if all of it parses: the verb, its targets, a date and punctuation.
    pub basis: Basis,
    /// The words after the target that are set off as a title would be. Unless they are its title, it is inferred.
    pub title: String,
    /// Whether a further sentence follows the targets, which may limit the relation.
    pub has_comment: bool,
    pub form: FieldForm,
    /// The clause or field that holds it.
    pub extent: Span,
}

impl Relation {
    pub(super) fn new(verb: Verb, reference: WrittenTarget, basis: Basis, form: FieldForm, extent: &Span) -> Relation {
        let WrittenTarget { target, written } = reference;
        let (text, span) = (written.text().to_owned(), written.span());
        let (title, extent) = (String::new(), extent.clone());
        Relation { verb, target, text, span, basis, title, has_comment: false, form, extent }
    }

    pub fn is_inferred(&self) -> bool {
        self.basis == Basis::Inferred
    }

    /// Whether it gives a successor that may be a record.
    pub(super) fn names_successor(&self) -> bool {
        self.verb == Verb::SupersededBy && self.target != Target::Other
    }
}

/// How far past a target its qualifiers are looked for.
const TAIL_BYTES: usize = 200;

/// The relations in `value`, which follows `verb`.
pub fn read(verb: Verb, value: Phrase, form: FieldForm, extent: &Span) -> Vec<Relation> {
    // The words of `superseded-by-0005` are joined up to the target.
    let start = target::skip_separators(value.skip_while(|c| c == '-' || c == '_'));
    if let Some(first) = target::opening(start) {
        let listed = read_list(first, value);
        // In "ADR-1 and ADR-2, both in part" the last remark is about them all.
        let are_all_parts = listed.last().is_some_and(|last| last.is_part == Some(true));
        let mut relations = Vec::with_capacity(listed.len());
        // Words that are left over after one target may qualify them all.
        let basis = if listed.iter().all(|listed| listed.title.is_some()) { Basis::Stated } else { Basis::Inferred };
        let has_comment =
            listed.last().is_some_and(|last| has_comment(Phrase { start: last.reference.written.end, ..value }));
        for ListedTarget { reference, is_part, has_fragment, title } in listed {
            let verb = if has_fragment || is_part.unwrap_or(are_all_parts) { verb.narrowed() } else { verb };
            let relation = Relation::new(verb, reference, basis, form, extent);
            relations.push(Relation { title: title.unwrap_or_default(), has_comment, ..relation });
        }
        return relations;
    }
    if vocabulary::is_nothing(start.first_line().text()) {
        return Vec::new();
    }
    // "Supersedes the transport part of ADR-0024" is an amendment.
    let (sentence, narrowed) = (sentence(start), verb.narrowed());
    if narrowed != verb
        && is_partial(sentence.text())
        && let Some(reference) = mention(sentence)
    {
        return vec![Relation::new(narrowed, reference, Basis::Inferred, form, extent)];
    }
    let free_text = WrittenTarget { target: Target::Other, written: start.first_line() };
    vec![Relation::new(verb, free_text, Basis::Stated, form, extent)]
}

/// Whether words that are no relation or date follow the first sentence of `rest`.
fn has_comment(rest: Phrase) -> bool {
    let next = Phrase { start: sentence(rest).end, ..rest };
    opening_verb(next).is_none() && title_in(head(next.text(), TAIL_BYTES)).is_none_or(|words| !words.is_empty())
}

/// One target of a list.
struct ListedTarget<'a> {
    reference: WrittenTarget<'a>,
    /// Whether only a part of it is meant. `None` where no remark follows it.
    is_part: Option<bool>,
    /// Whether it has a fragment, as `ADR-2#3` does. That narrows this target alone.
    has_fragment: bool,
    /// What may be its title. `None` where other words follow it.
    title: Option<String>,
}

/// The words of a remark, apart from a date, if there are none or they are set off as in `ADR-1 (Use Kafka)`.
fn title_in(remark: &str) -> Option<String> {
    let is_filler = |word: &&str| {
        word.starts_with(char::is_numeric)
            || is_one_of(word, DATE_AND_LIST_WORDS)
            || MONTHS.iter().any(|names| is_one_of(word, names))
    };
    // The next clause of a status line is read on its own.
    let own = remark.split(['|', '·']).next().unwrap_or("");
    let mut next_clauses = own.match_indices([',', '(', '\n']).map(|(at, _)| at);
    let end = next_clauses
        .find(|&at| Verb::opening(own[at + 1..].trim_start().trim_start_matches("and ")).is_some())
        .unwrap_or(own.len());
    let words: Vec<&str> = words::split(&own[..end]).filter(|word| !is_filler(word)).collect();
    let opening = remark.trim_start();
    let is_set_off =
        opening.starts_with(['(', ':', '—', '–', '-', '"', '“', '.']) || opening.starts_with(char::is_uppercase);
    (words.is_empty() || is_set_off).then(|| words.join(" "))
}

/// The targets in `value` from `first` on, as in `ADR-1 (the store), ADR-2 and 3`.
fn read_list<'a>(first: WrittenTarget<'a>, value: Phrase<'a>) -> Vec<ListedTarget<'a>> {
    let mut listed = Vec::new();
    let mut next = Some(first);
    while let Some(mut reference) = next {
        let after = Phrase { start: reference.written.end, ..value };
        let rest = skip_fragment(after);
        next = target::next_in_list(rest);
        let end = next.as_ref().map_or(rest.end, |next| next.written.start);
        let remark = sentence(Phrase { end, ..rest }).text();
        if matches!(reference.target, Target::Id(_)) && target::is_elsewhere(remark) {
            reference.target = Target::Other;
        }
        let is_part = scope::names_a_part(reference.written.text(), remark);
        let has_fragment = rest.start > after.start;
        listed.push(ListedTarget { reference, is_part, has_fragment, title: title_in(remark) });
    }
    listed
}

fn skip_fragment(rest: Phrase) -> Phrase {
    match rest.text().strip_prefix('#') {
        Some(name) if name.starts_with(char::is_alphanumeric) => {
            rest.skip(1).skip_while(|c| c.is_alphanumeric() || c == '-' || c == '_')
        }
        _ => rest,
    }
}

/// Up to the end of the sentence, or of the line where the next one starts anew.
fn sentence(phrase: Phrase) -> Phrase {
    let text = head(phrase.text(), TAIL_BYTES);
    for (at, mark) in text.match_indices(['.', ';', '\n']) {
        let after = &text[at + 1..];
        let is_end = match mark {
            // A line that wraps onto an id has a capital too.
            "\n" => after.starts_with(char::is_uppercase) && !after.starts_with(DEFAULT_PREFIX),
            // The dot in `0002-x.md` ends nothing.
            _ => after.is_empty() || after.starts_with(char::is_whitespace),
        };
        if is_end {
            return phrase.take(at);
        }
    }
    phrase.take(text.len())
}
