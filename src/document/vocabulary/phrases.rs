//! Finds the state or the verb that a text opens with, in any language.

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::languages::{ALL, Language};
use super::{State, Verb, is_label, is_unspaced, match_phrase, plain_letter};
use crate::base::text::head;
use crate::base::words;

/// How far into a status its verb may stand, after the successor's title.
const MAX_STATUS_BYTES: usize = 300;
/// How far past a state a denial may stand, as in `承認されていない`.
const MAX_ENDING_BYTES: usize = 30;

pub struct KnownPhrase<T> {
    text: Cow<'static, str>,
    pub meaning: T,
    /// Its language's place in [`ALL`].
    pub language: usize,
}

struct PhraseTable<T> {
    phrases: fn(&'static Language) -> Meanings<T>,
    /// The spellings in Latin letters, and those in other scripts, which most logs never ask for.
    latin: OnceLock<ByInitials<T>>,
    other: OnceLock<ByInitials<T>>,
}

/// Spellings by the start of their first word.
type ByInitials<T> = HashMap<Initials, Vec<KnownPhrase<T>>>;

/// The first letters of a word, filled up with spaces where it is shorter.
type Initials = [char; 8];

fn initials(text: &str) -> Option<Initials> {
    text.chars().nth(1)?;
    let mut initials: Initials = [' '; 8];
    // Where words run on without spaces, nothing shows where the first one ends.
    let length = if text.starts_with(is_unspaced) { 2 } else { initials.len() };
    let word = text.chars().take_while(|c| c.is_alphanumeric()).take(length);
    for (initial, letter) in initials.iter_mut().zip(word) {
        *initial = plain_letter(letter);
    }
    Some(initials)
}

fn opens_in_latin(text: &str) -> bool {
    text.starts_with(|first| plain_letter(first).is_ascii())
}

/// A language's phrases, each with what it means.
type Meanings<T> = Vec<(T, Cow<'static, str>)>;

impl<T> PhraseTable<T> {
    const fn of(phrases: fn(&'static Language) -> Meanings<T>) -> PhraseTable<T> {
        PhraseTable { phrases, latin: OnceLock::new(), other: OnceLock::new() }
    }

    fn gather(&self, latin: bool) -> ByInitials<T> {
        let mut by_initials = ByInitials::default();
        for (language, table) in ALL.iter().enumerate() {
            for (meaning, text) in (self.phrases)(table) {
                if opens_in_latin(&text) == latin
                    && let Some(initials) = initials(&text)
                {
                    by_initials.entry(initials).or_default().push(KnownPhrase { text, meaning, language });
                }
            }
        }
        by_initials
    }

    fn candidates(&self, text: &str) -> Option<&[KnownPhrase<T>]> {
        let initials = initials(text)?;
        let is_latin = opens_in_latin(text);
        let half = if is_latin { &self.latin } else { &self.other };
        half.get_or_init(|| self.gather(is_latin)).get(&initials).map(Vec::as_slice)
    }

    /// The spellings that `text` opens with, each with its length there.
    fn matches<'a>(&'a self, text: &str) -> impl Iterator<Item = (&'a KnownPhrase<T>, usize)> {
        let candidates = self.candidates(text).unwrap_or_default();
        candidates.iter().filter_map(move |spelling| Some((spelling, match_phrase(text, &spelling.text)?)))
    }

    fn longest(&self, text: &str) -> Option<(&KnownPhrase<T>, usize)> {
        self.matches(text).max_by_key(|(_, length)| *length)
    }
}

static STATES: PhraseTable<State> = PhraseTable::of(states_of);
static VERBS: PhraseTable<Verb> = PhraseTable::of(verbs_of);

fn states_of(language: &Language) -> Meanings<State> {
    let mut phrases = Vec::with_capacity(64);
    for state in State::ALL {
        phrases.extend(language.spellings(state).iter().map(|word| (state, word.into())));
    }
    phrases
}

pub fn verbs_of(language: &Language) -> Meanings<Verb> {
    let mut phrases = Vec::with_capacity(64);
    for verb in Verb::ALL {
        phrases.extend(language.verbs(verb).iter().map(|phrase| (verb, phrase.into())));
    }
    for word in language.superseded.iter() {
        phrases.extend(language.by.iter().map(|by| (Verb::SupersededBy, [word, " ", by].concat().into())));
    }
    phrases
}

/// The entries that spell exactly `word` as a state.
pub fn spellings_of(word: &str) -> impl Iterator<Item = &'static KnownPhrase<State>> {
    STATES.matches(word).filter(|(_, length)| *length == word.len()).map(|(spelling, _)| spelling)
}

pub fn opening_verb(text: &str) -> Option<(Verb, usize)> {
    let (spelling, length) = VERBS.longest(text)?;
    // The German `Ersetzt` is a state too, unless a record follows.
    if spelling.language != 0 && spellings_of(&text[..length]).next().is_some() && !names_record(&text[length..]) {
        return None;
    }
    Some((spelling.meaning, length))
}

/// Whether what follows a word is its object: anything after a colon, or else an id or a number that is no date.
fn names_record(rest: &str) -> bool {
    let rest = rest.trim_start();
    if let Some(value) = rest.strip_prefix([':', '：']) {
        return !value.trim().is_empty();
    }
    let Some(first) = rest.split_whitespace().next() else { return false };
    let is_date = first.split(['-', '.', '/']).filter(|part| part.starts_with(char::is_numeric)).count() >= 3;
    words::strip_prefix_ignore_case(first, "adr").is_some() || (first.starts_with(char::is_numeric) && !is_date)
}

pub fn opening_state(text: &str) -> Option<(State, usize)> {
    // Most statuses are one English word, for which no table need be built.
    if let Some(state) = State::named(text) {
        return Some((state, text.len()));
    }
    let found = STATES.longest(text);
    if let Some((spelling, length)) = found
        && (length == text.len() || spelling.language == 0)
    {
        return Some((spelling.meaning, length));
    }
    if let Some((verb, length)) = VERBS.longest(text)
        && is_partial_supersession(verb)
    {
        return Some((State::Accepted, length));
    }
    let Some((spelling, length)) = found else {
        return around_successor(text).map(|length| (State::Superseded, length));
    };
    let supersedes = opening_verb(text).is_some_and(|(verb, end)| verb == Verb::Supersedes && end >= length);
    let is_other_word = text.starts_with(is_unspaced) && is_changed_by_ending(text, length);
    (!supersedes && !is_other_word).then_some((spelling.meaning, length))
}

/// Whether a verb is like `delvis ersatt av`, which leaves a record accepted. English has its own grammar for this.
fn is_partial_supersession(verb: &KnownPhrase<Verb>) -> bool {
    verb.language != 0
        && verb.meaning == Verb::AmendedBy
        && ALL[verb.language].superseded.iter().any(|word| verb.text.contains(word))
}

/// Where words run on without spaces, a state may be the start of its denial, or of a label such as `承認者`.
fn is_changed_by_ending(text: &str, length: usize) -> bool {
    let rest = head(&text[length..], MAX_ENDING_BYTES);
    let ending = rest.split(|c: char| !c.is_alphabetic() && c != ' ').next().unwrap_or("").trim_end();
    if ending.is_empty() {
        return false;
    }
    let joined = ending.split(' ').next().unwrap_or("");
    let mut denials = ALL.iter().flat_map(|language| language.denials.iter());
    denials.any(|denial| joined.contains(denial) || ending.trim_start().starts_with(denial))
        || is_label(&words::fold(&text[..length + ending.len()]))
}

/// The length of a status such as `已被 ADR-5 取代`, whose verb follows the successor.
fn around_successor(text: &str) -> Option<usize> {
    let text = head(text, MAX_STATUS_BYTES);
    if text.is_ascii() || !text.contains(|c: char| !c.is_ascii() && c.is_alphabetic()) {
        return None;
    }
    let sentence = text.split(['。', '\n']).next()?;
    ALL.iter().find_map(|language| language.around.iter().find_map(|form| match_around(sentence, form, language)))
}

fn match_around(text: &str, form: &str, language: &Language) -> Option<usize> {
    let (before, after) = form.split_once("{}")?;
    let (successor, rest) = text.strip_prefix(before.trim_end())?.split_once(after.trim_start())?;
    let successor = successor.trim();
    let is_partial = |word: &str| successor.starts_with(word) || successor.ends_with(word) || rest.contains(word);
    if successor.is_empty() || rest.starts_with(char::is_alphabetic) || language.in_part.iter().any(is_partial) {
        return None;
    }
    Some(text.len() - rest.len())
}
