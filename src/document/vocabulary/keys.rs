//! What a folded label, section name or column title means, in any language.

use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::HashMap;

use super::languages::{ALL, Language, WordList};
use super::{Languages, Topic, Verb, phrases, plain_letter};
use crate::base::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Status,
    /// Means the status only where the value opens with a state.
    OtherStatus,
    Date,
    /// Dates a record only where it has no plain date and the value reads as one.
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

    /// Whether the folded `key` is a label of this kind in any language.
    pub fn matches(self, key: &str) -> bool {
        meaning(key).is(self)
    }

    /// Where the folded `key` stands among the labels of this kind. The English ones come first.
    pub fn position(self, key: &str) -> Option<usize> {
        ALL.iter().flat_map(|language| self.words(language).iter()).position(|label| words::fold(label) == key)
    }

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

    pub fn is_header_section(self) -> bool {
        self.is_any(&[Label::Status, Label::Date, Label::People, Label::Header])
    }

    pub fn is_label(self) -> bool {
        self.is_header_section()
            || self.is_any(&[Label::OtherStatus, Label::OtherDate, Label::Reason])
            || self.verb.is_some()
    }

    pub fn is_any(self, labels: &[Label]) -> bool {
        labels.iter().any(|label| self.is(*label))
    }
}

pub fn meaning(key: &str) -> Meaning {
    // Two tables, so that an English log never pays for folding the words of other scripts.
    static ASCII: LazyLock<KeyTable> = LazyLock::new(|| gather(true));
    static OTHER: LazyLock<KeyTable> = LazyLock::new(|| gather(false));
    let look_up = |table: &KeyTable, key: &str| table.get(key).copied().unwrap_or_default();
    if key.is_ascii() {
        return look_up(&ASCII, key);
    }
    let key = with_plain_letters(key);
    if key.is_ascii() { look_up(&ASCII, &key) } else { look_up(&OTHER, &key) }
}

/// Whether the key of `word` is ASCII.
fn is_ascii(word: &str) -> bool {
    word.is_ascii() || word.chars().all(|c| c.is_ascii() || matches!(c, 'ı' | 'İ'))
}

/// `İ` folds to an `i` and a combining dot, which is dropped here.
fn with_plain_letters(key: &str) -> CompactString {
    key.chars().filter(|c| *c != '\u{307}').map(plain_letter).collect()
}

type KeyTable = HashMap<CompactString, Meaning>;

/// The meanings of the words whose keys are `ascii`, or else of all the others.
fn gather(ascii: bool) -> KeyTable {
    let mut table = KeyTable::default();
    table.reserve(1024);
    for (place, language) in ALL.iter().enumerate() {
        let mut note = |word: &str, add: &dyn Fn(&mut Meaning)| {
            if is_ascii(word) == ascii {
                let key = words::fold(word);
                let meaning = table.entry(if key.is_ascii() { key } else { with_plain_letters(&key) }).or_default();
                meaning.languages.insert(place);
                add(meaning);
            }
        };
        for label in Label::ALL {
            for word in label.words(language).iter() {
                note(word, &|meaning| meaning.labels |= 1 << label as u16);
            }
        }
        for topic in Topic::ALL {
            for word in language.sections(topic).iter() {
                note(word, &|meaning| meaning.topic = meaning.topic.or(Some(topic)));
            }
        }
        for (verb, phrase) in phrases::verbs_of(language) {
            note(&phrase, &|meaning| meaning.verb = meaning.verb.or(Some(verb)));
        }
    }
    table
}
