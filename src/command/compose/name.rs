//! Names a new record's file as its neighbours are named.

use super::Composer;
use crate::base::{Error, Result, Splice, paths, splice, words};
use crate::document::id::Written;
use crate::document::name::Scheme;
use crate::document::vocabulary::naming::RECORD_PREFIXES;
use crate::log::Record;
use crate::log::style::own_number;
use crate::side::Side;

const MAX_SLUG_BYTES: usize = 80;

impl Composer<'_> {
    pub fn path(&self, side: &Side) -> Result<String> {
        let slug = short_slug(&self.request.title);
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
        let mut stems = [slug.clone()]
            .into_iter()
            .chain((2..side.records.len() + 2).map(|count| format!("{slug}-{count}")))
            .map(|slug| stem_for(&slug));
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
            Scheme::Numbered(id) => (
                Splice::new(id.digits.start..id.end, format!("{:0width$}", self.number, width = self.newest.digits())),
                None,
            ),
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
            return if model.len() == "YYMMDD".len() {
                digits.chars().skip(2).take(6).collect()
            } else {
                digits.chars().take(model.len()).collect()
            };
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

/// The title's slug, cut after a whole word where it is long.
fn short_slug(title: &str) -> String {
    let mut slug = words::slug(title);
    if slug.len() > MAX_SLUG_BYTES {
        slug.truncate(slug.floor_char_boundary(MAX_SLUG_BYTES));
        slug.truncate(slug.rfind('-').unwrap_or(slug.len()));
    }
    slug
}
