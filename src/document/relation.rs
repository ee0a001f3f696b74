//! Reads what a relation names.

use super::Carrier;
use super::id::Written;
use super::name::Name;
use super::vocabulary::{self, IN_PART, PART_NAMES, PARTIAL_WORDS, VERBS, Verb, WHOLE_OPENINGS, match_phrase};
use crate::base::{Span, words};
use crate::markup::Markup;
use crate::markup::passage::Phrase;

#[derive(Debug, Clone)]
pub struct Relation {
    pub verb: Verb,
    pub target: Target,
    /// The target as written, and its place.
    pub text: String,
    pub span: Span,
    /// `None` for a successor that is named in the opening prose.
    pub carrier: Option<Carrier>,
    /// The clause or field that states it.
    pub extent: Span,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Id(Written),
    /// By its position among the document's links.
    Link(usize),
    /// A file's name or stem.
    File(String),
    /// A URL, free text or anything else that is not a record.
    Other,
}

/// How far past a target its qualifiers are looked for.
const TAIL_BYTES: usize = 200;

/// The verb that `phrase` opens with, and what follows it.
pub fn opening_verb(phrase: Phrase) -> Option<(Verb, Phrase)> {
    let phrase = phrase.skip_while(|c| !c.is_alphanumeric());
    // "Superseded on 2024-05-01 by …"
    if let Some(rest) = match_phrase(phrase.text(), "superseded on").map(|length| phrase.skip(length))
        && let Some(by) = rest.text()[..rest.text().floor_char_boundary(30)].find(" by ")
    {
        return Some((Verb::SupersededBy, rest.skip(by + 3)));
    }
    let length = |phrases: &[&str]| phrases.iter().find_map(|known| match_phrase(phrase.text(), known));
    VERBS.iter().find_map(|(verb, phrases)| Some((*verb, phrase.skip(length(phrases)?))))
}

/// The relations that `value`, which follows `verb`, states.
pub fn read(verb: Verb, value: Phrase, carrier: Option<Carrier>, extent: &Span) -> Vec<Relation> {
    let mut found = Vec::new();
    let mut add = |verb: Verb, target: Target, written: Phrase| {
        found.push(Relation {
            verb,
            target,
            text: written.text().to_owned(),
            span: written.span(),
            carrier,
            extent: extent.clone(),
        });
    };
    let start = skip_separators(value);
    let mut next = target(start);
    if next.is_none() && !vocabulary::is_nothing(start.first_line().text()) {
        // "Supersedes the transport part of ADR-0024" is an amendment.
        let sentence = sentence(start);
        match mention(sentence).filter(|_| in_part(verb) != verb && is_partial(sentence.text())) {
            Some((target, written)) => add(in_part(verb), target, written),
            None => add(verb, Target::Other, start.first_line()),
        }
    }
    let mut listed: Vec<(Target, Phrase, Option<bool>)> = Vec::new();
    while let Some((found, written)) = next {
        let rest = Phrase { start: written.end, ..value };
        next = next_target(rest);
        let tail =
            sentence(next.as_ref().map_or(rest, |(_, following)| rest.take(following.start - rest.start))).text();
        let is_elsewhere = words::split(tail).take(4).any(|word| ["repo", "repository", "draft"].contains(&word))
            || tail.starts_with(" in ") && tail.split(' ').nth(2).is_some_and(|place| place.contains('/'));
        let has_remark = words::split(tail).any(|word| word != "and") || tail.contains('§');
        let narrows = if labels_a_part(written.text()) { Some(true) } else { has_remark.then(|| narrows(tail)) };
        listed.push((
            if is_elsewhere && matches!(found, Target::Id(_)) { Target::Other } else { found },
            written,
            narrows,
        ));
    }
    // In "ADR-1 and ADR-2, both in part" the last remark is about them all.
    let last = listed.last().and_then(|(.., narrows)| *narrows).unwrap_or(false);
    for (target, written, narrows) in listed {
        add(if narrows.unwrap_or(last) { in_part(verb) } else { verb }, target, written);
    }
    found
}

/// Whether a link's label names a part of its record, as `ADR-2 §3` and `ADR-2 decision 4` do.
fn labels_a_part(label: &str) -> bool {
    let after_id = Written::read(label).map_or("", |id| &label[id.end..]);
    let words: Vec<&str> = words::split(after_id).take(3).collect();
    label.contains('§')
        || matches!(words[..], [name, number] if is_part_name(name) && number.starts_with(char::is_numeric))
}

fn is_part_name(word: &str) -> bool {
    PART_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word.trim_end_matches('s')))
}

/// Whether what follows a target limits the relation to a part of it, rather than giving its title, a date or a reason.
fn narrows(tail: &str) -> bool {
    let words: Vec<String> = words::split(tail).take(30).map(str::to_lowercase).collect();
    let names_a_part =
        words.windows(2).any(|pair| is_part_name(&pair[0]) && pair[1].starts_with(|c: char| c.is_ascii_digit()))
            || words.first().is_some_and(|word| {
                word.len() <= 3 && word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric)
            });
    let opening = tail.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_title = opening.starts_with(char::is_uppercase);
    let runs_on = tail.starts_with(' ')
        && tail.trim_start() == opening
        && words.first().is_some_and(|word| !WHOLE_OPENINGS.contains(&word.as_str()))
        && !["in full", "in its entirety", "in favo"].iter().any(|whole| opening.starts_with(whole))
        && !words.iter().take(2).any(|word| super::id::is_year(word));
    // As in `"Migration" section`.
    let after_quotation = tail.trim_start().strip_prefix(['"', '“']).and_then(|rest| rest.split_once(['"', '”']));
    names_a_part
        || after_quotation.and_then(|(_, rest)| words::split(rest).next()).is_some_and(is_part_name)
        || says_in_part(tail)
        || tail.contains('§')
        || tail.starts_with(['\'', '’'])
        || !is_title && (runs_on || is_partial(tail))
}

pub fn says_in_part(text: &str) -> bool {
    let text = text.to_lowercase();
    IN_PART.iter().any(|phrase| text.match_indices(phrase).any(|(at, _)| match_phrase(&text[at..], phrase).is_some()))
}

/// The relations in the clauses of a status that open with a verb.
pub fn read_clauses(text: Phrase, opens_status: bool, carrier: Carrier) -> Vec<Relation> {
    let mut found = Vec::new();
    let mut previous = text.take(0);
    for line in text.lines() {
        // A line that merely wraps onto a verb opens no clause.
        let ended = previous.text().ends_with(['.', ';', ':', ')']) || !previous.text().contains(' ');
        let opens =
            ended || line.text().trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(char::is_uppercase);
        let is_status_line = opens_status && previous.is_empty();
        if !line.text().contains(' ') && previous.is_empty() && line.end == text.end {
            break;
        }
        let marks: &[&str] = if is_status_line {
            &["; ", ". ", ", ", "(", "— ", "– ", "- ", "| ", "and "]
        } else {
            &["; ", ". ", ": "]
        };
        let mut starts: Vec<usize> =
            marks.iter().flat_map(|mark| line.text().match_indices(mark).map(|(at, mark)| at + mark.len())).collect();
        starts.extend(opens.then_some(0));
        starts.sort_unstable();
        for start in starts.into_iter().take(20) {
            let clause = Phrase { start: line.start + start, ..text };
            if let Some((verb, value)) =
                opening_verb(clause).filter(|_| clause.run().is_some_and(|run| run.link.is_none() || start == 0))
            {
                found.extend(read(verb, value, Some(carrier), &line.skip(start).span()));
            }
        }
        previous = line;
    }
    found
}

/// The first link or prefixed id anywhere in `phrase`.
pub fn mention(phrase: Phrase) -> Option<(Target, Phrase)> {
    let text = &phrase.text()[..phrase.text().floor_char_boundary(TAIL_BYTES * 2)];
    let starts = text.char_indices().filter(|(at, c)| {
        c.is_alphanumeric() && !text[..*at].ends_with(|c: char| c.is_alphanumeric() || "-#/".contains(c))
    });
    starts.filter_map(|(at, _)| target(phrase.skip(at))).find(|(target, _)| is_unmistakable(target))
}

fn is_unmistakable(target: &Target) -> bool {
    match target {
        Target::Id(id) => id.has_record_prefix() || id.prefix.is_empty() && id.is_padded() && id.digits.len() > 2,
        other => *other != Target::Other,
    }
}

fn in_part(verb: Verb) -> Verb {
    match verb {
        Verb::Supersedes => Verb::Amends,
        Verb::SupersededBy => Verb::AmendedBy,
        other => other,
    }
}

pub fn is_partial(text: &str) -> bool {
    text.contains('§')
        || words::split(text).any(|word| PARTIAL_WORDS.iter().any(|partial| partial.eq_ignore_ascii_case(word)))
}

/// Up to the end of the sentence, or of the line where the next one starts anew.
fn sentence(phrase: Phrase) -> Phrase {
    let text = &phrase.text()[..phrase.text().floor_char_boundary(TAIL_BYTES)];
    let ends = |(at, mark): &(usize, &str)| match *mark {
        "\n" => text[at + 1..].starts_with(char::is_uppercase) && !text[at + 1..].starts_with("ADR"),
        _ => !text[at + 1..].starts_with(|c: char| !c.is_whitespace()),
    };
    phrase.take(text.match_indices(['.', ';', '\n']).find(ends).map_or(text.len(), |(at, _)| at))
}

fn skip_separators(phrase: Phrase) -> Phrase {
    let mut rest = phrase;
    loop {
        let length = match rest.text().chars().next() {
            _ if rest.link().is_some() => return rest,
            Some(c) if c.is_whitespace() || ":,&+/[]\"'*".contains(c) => c.len_utf8(),
            _ => match match_phrase(rest.text(), "and") {
                Some(length) => length,
                None => return rest,
            },
        };
        rest = rest.skip(length);
    }
}

/// The next target of a list: right after a separator, or after a title or remark and a comma.
fn next_target(rest: Phrase) -> Option<(Target, Phrase)> {
    let directly = skip_separators(rest);
    let gap = &rest.text()[..directly.start - rest.start];
    let is_listed = gap.contains([',', '&', '+']) || gap.contains("and");
    if let Some(found) =
        target(directly).filter(|(target, _)| is_listed || is_unmistakable(target) && !gap.contains([':', '\n']))
    {
        return Some(found);
    }
    let remark = sentence(rest);
    let is_remark = remark.text().trim_start().starts_with(['(', ':', '—', '–', '-']);
    let closed = if remark.text().trim_start().starts_with('(') {
        remark.text().find(')')? + 1
    } else {
        remark.text().find(',')?
    };
    let after = rest.skip(closed);
    let continues =
        after.text().trim_start().starts_with(',') || match_phrase(after.text().trim_start(), "and").is_some();
    target(skip_separators(after)).filter(|(target, _)| is_remark && continues && is_unmistakable(target))
}

/// The target that `phrase` opens with.
fn target(phrase: Phrase) -> Option<(Target, Phrase)> {
    if let Some((link, length)) = phrase.link() {
        return Some((Target::Link(link), phrase.take(length)));
    }
    let head = &phrase.text()[..phrase.text().floor_char_boundary(300)];
    let token = head.split(|c: char| c.is_whitespace() || ",;()[]\"'".contains(c)).next()?.trim_end_matches(['.', ':']);
    if token.contains("://") {
        return Some((Target::Other, phrase.take(token.len())));
    }
    let name = Name::read(token);
    if Markup::of(token).is_some()
        || name.follows_a_scheme() && name.slug().contains('-')
        || name.date().is_some() && !name.slug().is_empty()
    {
        return Some((Target::File(token.to_owned()), phrase.take(token.len())));
    }
    // "ADR [0007](…)" names its link.
    if let Some(linked) =
        match_phrase(head, "adr").map(|length| phrase.skip(length).skip_while(|c| c == ' ' || c == '-'))
        && let Some((link, length)) = linked.link()
    {
        return Some((Target::Link(link), linked.take(length)));
    }
    let id = Written::read(head).filter(|_| name.date().is_none())?;
    let rest = head[id.end..].trim_start_matches(' ');
    let stands_alone = rest.is_empty()
        || rest.starts_with([',', ';', '.', '(', ')', ']', '\n', '"', '\'', '&'])
        || rest.starts_with("and ");
    let is_acronym = !head[..id.digits.start].contains(char::is_lowercase);
    let is_id = if id.prefix.is_empty() {
        id.is_padded() || stands_alone && id.number > 0 && !id.suffix.starts_with('.')
    } else {
        id.has_record_prefix() || is_acronym || id.is_padded() && !head[..id.digits.start].contains(' ')
    };
    is_id.then(|| {
        let written = phrase.take(id.end);
        (Target::Id(id), written)
    })
}
