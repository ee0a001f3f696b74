//! Names a new record's file as its neighbours are named.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Composer;
use crate::base::{Error, Result, Splice, paths, splice, words};
use crate::document::id::Written;
use crate::document::name::Scheme;
use crate::document::vocabulary::naming::RECORD_PREFIXES;
use crate::load::Side;
use crate::log::Record;
use crate::log::style::own_number;

const MAX_SLUG_BYTES: usize = 80;

impl Composer<'_> {
    pub fn path(&self, side: &Side) -> Result<String> {
        let slug = shortened(slug_like(side.records_of(self.log), &self.request.title));
        if slug.is_empty() {
            return Err(Error::new("the title has no letter or digit to name a file after")
                .help("give a title in words, as in `adrgate new \"Use a queue\"`"));
        }
        let model = self.newest.newest();
        let stem_for = |slug: &str| match (self.log.policy.filename.first(), model) {
            (Some(pattern), _) => pattern.fill(self.values(slug)),
            (None, Some(model)) => self.stem_like(model, slug),
            (None, None) => format!("{:04}-{slug}", self.number),
        };
        // A title that was rejected may be proposed again, and on the same day it would have the same name.
        let is_retired = |stem: &String| side.with_stem(stem).iter().any(|&at| side.records[at].is_retired());
        let counted = (2..side.records.len() + 2).map(|count| stem_for(&format!("{slug}-{count}")));
        let mut stems = std::iter::once(stem_for(&slug)).chain(counted);
        let stem = stems.find(|stem| !is_retired(stem)).unwrap_or_else(|| stem_for(&slug));
        let name = match model {
            Some(model) if model.is_folder => format!("{stem}/{}", paths::stem(&model.path)),
            _ => stem,
        };
        Ok(paths::join(&self.newest.folder, &format!("{name}.{}", self.extension)))
    }

    fn stem_like(&self, model: &Record, slug: &str) -> String {
        let name = &model.name;
        let slug = self.newest.joiner().map_or(String::new(), |joiner| slug.replace('-', &joiner.to_string()));
        let (own, counter) = match &name.scheme {
            Scheme::Numbered(id) => {
                let digits = format!("{:0width$}", self.number, width = self.newest.digits());
                (Splice::new(id.digits.start..id.end, digits), None)
            }
            Scheme::Dated(span) => {
                (Splice::new(span.clone(), self.date_like(&name.stem[span.clone()])), self.digits_after_date(model))
            }
            Scheme::Plain => {
                let first = name.stem.split_inclusive(['-', '_']).next().unwrap_or("");
                let is_prefix = RECORD_PREFIXES.iter().any(|prefix| words::fold(prefix) == words::fold(first));
                return [if is_prefix { first } else { "" }, &slug].concat();
            }
        };
        let gap = if name.slug().is_empty() && !slug.is_empty() { "-" } else { "" };
        [&splice::apply(name.lead(), vec![own]), &counter.unwrap_or_default(), gap, &slug].concat()
    }

    /// Today in the form of `model`, such as `2024.05.01`, `240501`, `01-05-2024` or `20240501101500`.
    fn date_like(&self, model: &str) -> String {
        let mut parts: Vec<&str> = self.signature.date.split('-').collect();
        let Some(at) = model.find(|c: char| !c.is_ascii_digit()) else {
            let digits = parts.concat() + &self.signature.time;
            let century = if model.len() == "YYMMDD".len() { 2 } else { 0 };
            return digits.chars().skip(century).take(model.len()).collect();
        };
        let separator = &model[at..=at];
        parts.truncate(model.split(separator).count());
        if at == "DD".len() {
            parts.reverse();
        }
        parts.join(separator)
    }

    /// What follows the date where that is the record's number, or in every name a time of day.
    fn digits_after_date(&self, model: &Record) -> Option<String> {
        let digits = |record: &Record| Written::read(record.name.slug()).filter(|id| id.digits.start == 0);
        let (old, slug) = (digits(model)?, model.name.slug());
        let separator: String = slug[old.digits.end..].chars().take(1).filter(|c| !c.is_alphanumeric()).collect();
        if own_number(model) == Some(old.number) {
            return Some(old.respell(self.number) + &separator);
        }
        let width = old.digits.len();
        let is_time = matches!(width, 4 | 6)
            && self.newest.models.iter().all(|record| digits(record).is_some_and(|id| id.digits.len() == width));
        Some(self.signature.time.get(..width).filter(|_| is_time)?.to_owned() + &separator)
    }
}

/// What becomes of a title's accented letters in a file name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accents {
    Kept,
    Dropped,
    /// As `ü` becomes `ue`.
    Spelled,
}

/// The slug of `title`, with accents and apostrophes treated as they are in the names of `records`.
fn slug_like(records: &[Record], title: &str) -> String {
    let is_telling = |word: &&str| !word.is_ascii() || word.contains('\'');
    let mut samples = Vec::new();
    for record in records.iter().filter(|_| is_telling(&title)) {
        let telling = record.title().unwrap_or("").split_whitespace().filter(is_telling);
        samples.extend(telling.map(|word| (word, format!("-{}-", slug(&record.name.stem, Accents::Kept, "")))));
    }
    // A name need not have the words of its title to show that names go without accents.
    let drops = samples.iter().any(|(word, _)| slug(word, Accents::Dropped, "") != slug(word, Accents::Kept, ""))
        && samples.iter().all(|(_, name)| name.is_ascii());
    let choices = [Accents::Kept, Accents::Dropped, Accents::Spelled].into_iter().skip(drops.into());
    let misses = |&(accents, apostrophe): &(Accents, &str)| {
        samples.iter().filter(|(word, name)| !name.contains(&format!("-{}-", slug(word, accents, apostrophe)))).count()
    };
    let best = choices.flat_map(|accents| [(accents, ""), (accents, "-")]).min_by_key(misses);
    best.map_or_else(String::new, |(accents, apostrophe)| slug(title, accents, apostrophe))
}

fn slug(text: &str, accents: Accents, apostrophe: &str) -> String {
    let mut spelled = String::new();
    for letter in text.to_lowercase().nfc() {
        let plain = match (letter, accents) {
            ('\'' | '’', _) => Some(apostrophe),
            (_, Accents::Kept) => None,
            ('ä', Accents::Spelled) | ('æ', _) => Some("ae"),
            ('ö' | 'ø', Accents::Spelled) | ('œ', _) => Some("oe"),
            ('ü', Accents::Spelled) => Some("ue"),
            ('å', Accents::Spelled) => Some("aa"),
            // Unicode does not take these apart into a letter and a mark.
            ('ß', _) => Some("ss"),
            ('þ', _) => Some("th"),
            ('ø', _) => Some("o"),
            ('ł', _) => Some("l"),
            ('đ' | 'ð', _) => Some("d"),
            ('ı', _) => Some("i"),
            _ if is_combining_mark(letter) && spelled.ends_with(|last: char| last.is_ascii()) => Some(""),
            _ => None,
        };
        match plain {
            Some(plain) => spelled.push_str(plain),
            None => spelled
                .push(letter.nfd().next().filter(|base| base.is_ascii() && accents != Accents::Kept).unwrap_or(letter)),
        }
    }
    words::slug(&spelled)
}

/// A slug, cut after a whole word where it is long.
fn shortened(mut slug: String) -> String {
    if slug.len() > MAX_SLUG_BYTES {
        slug.truncate(slug.floor_char_boundary(MAX_SLUG_BYTES));
        slug.truncate(slug.rfind('-').unwrap_or(slug.len()));
    }
    slug
}
