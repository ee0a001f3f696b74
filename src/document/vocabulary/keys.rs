//! What a folded label, section name or column title means, in any language.

use std::ops::Deref;
use std::sync::{LazyLock, OnceLock};

use compact_str::CompactString;
use foldhash::HashMap;

use super::languages::{ALL, Language, WordList};
use super::{Languages, Topic, Verb, phrases, plain_letter};
use crate::base::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Status,
    OtherStatus,
    Date,
    OtherDate,
    People,
    Reason,
    Header,
    TitleColumn,
    IdColumn,
    Nothing,
}

impl Label {
    #[rustfmt::skip]
    pub(super) const ALL: [Label; 10] = [
        Label::Status, Label::OtherStatus, Label::Date, Label::OtherDate, Label::People, Label::Reason, Label::Header,
        Label::TitleColumn, Label::IdColumn, Label::Nothing,
    ];

    pub(super) fn words(self, language: &Language) -> WordList {
        match self {
            Label::Status => language.status,
            Label::OtherStatus => language.other_status,
            Label::Date => language.date,
            Label::OtherDate => language.other_date,
            Label::People => language.people,
            Label::Reason => language.reason,
            Label::Header => language.header,
            Label::TitleColumn => language.title_column,
            Label::IdColumn => language.id_column,
            Label::Nothing => language.nothing,
        }
    }
}

/// A key may mean several things: `Decision` is a section and a column.
#[derive(Debug, Clone, Copy, Default)]
pub struct Meaning {
    /// A bit for each [`Label`].
    labels: u16,
    pub topic: Option<Topic>,
    pub verb: Option<Verb>,
    pub languages: Languages,
}

impl Meaning {
    pub fn is(self, label: Label) -> bool {
        self.labels & (1 << label as u16) != 0
    }

    pub fn is_any(self, labels: &[Label]) -> bool {
        labels.iter().any(|label| self.is(*label))
    }
}

pub fn meaning(key: &str) -> Meaning {
    // Two tables, so that an English log never pays for folding the words of other scripts.
    static ASCII: LazyLock<Table> = LazyLock::new(|| Table::of(is_ascii));
    static OTHER: LazyLock<Table> = LazyLock::new(|| Table::of(|word| !is_ascii(word)));
    if key.is_ascii() {
        return ASCII.get(key);
    }
    let key = with_plain_letters(key);
    if key.is_ascii() { ASCII.get(&key) } else { OTHER.get(&key) }
}

/// Whether the key of `word` is ASCII.
fn is_ascii(word: &str) -> bool {
    word.is_ascii() || word.chars().all(|c| c.is_ascii() || matches!(c, 'ı' | 'İ'))
}

/// `İ` folds to an `i` and a combining dot, which is dropped here.
fn with_plain_letters(key: &str) -> CompactString {
    key.chars().filter(|c| *c != '\u{307}').map(plain_letter).collect()
}

struct Table {
    meanings: HashMap<CompactString, Meaning>,
    holds: fn(&str) -> bool,
}

impl Table {
    fn of(holds: fn(&str) -> bool) -> Table {
        let mut table = Table { meanings: HashMap::default(), holds };
        table.meanings.reserve(1024);
        for (place, language) in ALL.iter().enumerate() {
            for label in Label::ALL {
                for word in label.words(language).iter() {
                    table.note(word, place, |meaning| meaning.labels |= 1 << label as u16);
                }
            }
            for topic in Topic::ALL {
                for word in language.sections(topic).iter() {
                    table.note(word, place, |meaning| meaning.topic = meaning.topic.or(Some(topic)));
                }
            }
            for (verb, phrase) in phrases::verbs_of(language) {
                table.note(&phrase, place, |meaning| meaning.verb = meaning.verb.or(Some(verb)));
            }
        }
        table
    }

    fn note(&mut self, word: &str, language: usize, add: impl FnOnce(&mut Meaning)) {
        if !(self.holds)(word) {
            return;
        }
        let key = words::fold(word);
        let meaning = self.meanings.entry(if key.is_ascii() { key } else { with_plain_letters(&key) }).or_default();
        meaning.languages.insert(language);
        add(meaning);
    }

    fn get(&self, key: &str) -> Meaning {
        self.meanings.get(key).copied().unwrap_or_default()
    }
}

/// The folded labels of one kind in all languages. As a list, they have the English ones first.
#[derive(Debug)]
pub struct Labels(pub(super) Label);

impl Labels {
    pub fn contains(&self, key: &&str) -> bool {
        meaning(key).is(self.0)
    }
}

impl Deref for Labels {
    type Target = [&'static str];

    fn deref(&self) -> &[&'static str] {
        static KEYS: [OnceLock<Vec<CompactString>>; Label::ALL.len()] = [const { OnceLock::new() }; Label::ALL.len()];
        static LISTS: [OnceLock<Vec<&str>>; Label::ALL.len()] = [const { OnceLock::new() }; Label::ALL.len()];
        let all = || ALL.iter().flat_map(|language| self.0.words(language).iter()).map(words::fold).collect();
        let keys = KEYS[self.0 as usize].get_or_init(all);
        LISTS[self.0 as usize].get_or_init(|| keys.iter().map(CompactString::as_str).collect())
    }
}
