//! Turns a query into terms, and finds them in any text. A term is a word, or two words that follow each other.
//!
//! Words are compared by the hash of their stem, so a search allocates nothing for the words that it passes over.

use foldhash::HashMap;

use crate::base::Span;

/// Words that say nothing of a subject. In other languages, the ranking learns them from being everywhere.
const STOP_WORDS: &str = "about after all also an and any are as at be because been before being both but by can could \
    did do does done each else for from get go had has have here how if in into is it its just let may me more most must my \
    no not now of on once one only or other our out over per please same shall should so some such than thanks that the their \
    them then there these they this those through to too up us use used uses using very via was we were what when where \
    which while who why will with would yes you your const def elif fn func function import mut pub return self var void \
    null nil none true false adr http https www com src";

/// The slot of a stop word, which is no term's position.
const STOP: usize = usize::MAX;

/// A shorter number is a count or an id, and says nothing of a subject.
const MIN_DIGITS: usize = 5;

const HASH_SEED: u64 = 0xcbf2_9ce4_8422_2325;

pub struct Term {
    /// As the query first has it. A pair has no spelling of its own.
    pub word: Option<String>,
    /// How often the query has it.
    pub count: f64,
}

pub struct Terms {
    pub all: Vec<Term>,
    /// The position in `all` for each hash.
    slots: HashMap<u64, usize>,
}

/// A word as it stands in some text.
struct Word {
    hash: u64,
    span: Span,
    /// Whether it is all of a name such as `GraphQL`, whose parts follow as words of their own.
    is_compound: bool,
}

impl Terms {
    pub fn of(query: &str) -> Terms {
        let mut terms = Terms { all: Vec::new(), slots: HashMap::default() };
        each_word(STOP_WORDS, |word| _ = terms.slots.insert(word.hash, STOP));
        let mut previous = None;
        each_word(query, |word| {
            if terms.slots.get(&word.hash) == Some(&STOP) {
                return;
            }
            terms.count(word.hash, Some(&query[word.span]));
            if !word.is_compound
                && let Some(first) = previous.replace(word.hash)
            {
                terms.count(pair(first, word.hash), None);
            }
        });
        terms
    }

    fn count(&mut self, hash: u64, word: Option<&str>) {
        let slot = *self.slots.entry(hash).or_insert(self.all.len());
        if slot == self.all.len() {
            self.all.push(Term { word: word.map(str::to_lowercase), count: 0.0 });
        }
        self.all.get_mut(slot).into_iter().for_each(|term| term.count += 1.0);
    }

    /// Calls `found` with the position of each term that `text` has, each time. Returns the length of `text` in words.
    pub fn find(&self, text: &str, mut found: impl FnMut(usize)) -> usize {
        let (mut length, mut previous) = (0, None);
        each_word(text, |word| match self.slots.get(&word.hash) {
            Some(&STOP) => {}
            Some(&slot) if word.is_compound => found(slot),
            None if word.is_compound => {}
            Some(&slot) => {
                length += 1;
                found(slot);
                let both = previous.replace(word.hash).and_then(|first| self.slots.get(&pair(first, word.hash)));
                both.into_iter().filter(|slot| **slot != STOP).for_each(|slot| found(*slot));
            }
            None => (length, previous) = (length + 1, None),
        });
        length
    }

    /// Whether `text` has any of the terms.
    pub fn are_in(&self, text: &str) -> bool {
        let mut is_found = false;
        self.find(text, |_| is_found = true);
        is_found
    }
}

fn pair(first: u64, second: u64) -> u64 {
    first.rotate_left(29) ^ second.wrapping_mul(HASH_SEED)
}

/// One step of FNV-1a.
fn mix(hash: u64, unit: u32) -> u64 {
    (hash ^ u64::from(unit)).wrapping_mul(0x100_0000_01b3)
}

fn each_word(text: &str, mut visit: impl FnMut(Word)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        let start = at;
        while bytes.get(at).is_some_and(u8::is_ascii_lowercase) {
            at += 1;
        }
        // Most words are lower-case ASCII, and end here.
        if bytes.get(at).is_none_or(|next| next.is_ascii() && !next.is_ascii_alphanumeric()) {
            visit_ascii(bytes, start..at, false, &mut visit);
            at += 1;
            continue;
        }
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).count();
        if bytes[start..at].is_ascii() {
            split_name(bytes, start..at, &mut visit);
        } else {
            split_other_script(text, start..at, &mut visit);
        }
    }
}

fn visit_ascii(bytes: &[u8], span: Span, is_compound: bool, visit: &mut impl FnMut(Word)) {
    let word = &bytes[span.clone()];
    if word.len() > 1 && (word.len() >= MIN_DIGITS || !word[0].is_ascii_digit() || !word.iter().all(u8::is_ascii_digit))
    {
        let hash = stem(word).iter().fold(HASH_SEED, |hash, byte| mix(hash, u32::from(byte | 0x20)));
        visit(Word { hash, span, is_compound });
    }
}

/// Cuts `parseHTTPHeader` into its three words.
fn split_name(bytes: &[u8], name: Span, visit: &mut impl FnMut(Word)) {
    let opens_a_word = |at: usize| {
        // The `s` of `APIs` opens nothing.
        let lower_follows = at + 2 < name.end && bytes[at + 1].is_ascii_lowercase();
        bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || lower_follows)
    };
    let mut start = name.start;
    for at in (name.start + 1..name.end).filter(|at| opens_a_word(*at)) {
        if start == name.start {
            visit_ascii(bytes, name.clone(), true, visit);
        }
        visit_ascii(bytes, start..at, false, visit);
        start = at;
    }
    visit_ascii(bytes, start..name.end, false, visit);
}

/// Chinese and Japanese have no spaces, and Korean joins its particles on, so there each two characters are a word.
fn split_other_script(text: &str, run: Span, visit: &mut impl FnMut(Word)) {
    let is_unspaced = |c: char| c >= '\u{2e80}';
    let kind = |c: char| c.is_alphanumeric().then(|| is_unspaced(c));
    let chars: Vec<(usize, char)> = text[run.clone()].char_indices().map(|(at, c)| (run.start + at, c)).collect();
    for piece in chars.chunk_by(|a, b| kind(a.1) == kind(b.1)) {
        let Some(is_unspaced) = kind(piece[0].1) else { continue };
        for word in piece.windows(if is_unspaced { piece.len().min(2) } else { piece.len() }) {
            let (last_at, last) = word[word.len() - 1];
            let span = word[0].0..last_at + last.len_utf8();
            if text[span.clone()].is_ascii() {
                split_name(text.as_bytes(), span, visit);
            } else if is_unspaced || word.len() > 1 {
                let letters = word.iter().flat_map(|(_, c)| c.to_lowercase());
                visit(Word { hash: letters.fold(HASH_SEED, |hash, c| mix(hash, c.into())), span, is_compound: false });
            }
        }
    }
}

/// Drops the commonest English endings, so that `retry`, `retries` and `retried` are one word.
fn stem(mut word: &[u8]) -> &[u8] {
    let last = |word: &[u8], back: usize| word[word.len() - back] | 0x20;
    if word.len() > 3 && last(word, 1) == b's' && !matches!(last(word, 2), b's' | b'u') {
        word = &word[..word.len() - 1];
    }
    if word.len() > 6 && word[word.len() - 3..].eq_ignore_ascii_case(b"ing") {
        word = &word[..word.len() - 3];
    } else if word.len() > 5 && (last(word, 2), last(word, 1)) == (b'e', b'd') {
        word = &word[..word.len() - 2];
    }
    while word.len() > 4 && matches!(last(word, 1), b'e' | b'i' | b'y') {
        word = &word[..word.len() - 1];
    }
    word
}

#[cfg(test)]
mod tests {
    use super::Terms;

    #[test]
    fn a_word_is_found_however_it_is_written() {
        for (query, text) in [
            ("retry", "It RETRIES twice."),
            ("caching", "a cache"),
            ("graphql", "One GraphQL endpoint"),
            ("header", "parseHTTPHeader()"),
            ("api", "Our APIs"),
            ("größe", "Die „Größe“ zählt"),
            ("очередь", "Очередь задач"),
            ("缓存", "我们使用Redis缓存价格。"),
            ("redis", "我们使用Redis缓存价格。"),
        ] {
            assert!(Terms::of(query).are_in(text), "{query}");
        }
    }

    #[test]
    fn a_part_of_a_word_and_a_stop_word_are_not_found() {
        for (query, text) in
            [("rust", "untrusted trust"), ("the", "the end"), ("12", "12 rows"), ("缓存", "存储"), ("", "a")]
        {
            assert!(!Terms::of(query).are_in(text), "{query}");
        }
    }
}
