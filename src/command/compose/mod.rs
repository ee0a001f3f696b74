//! Writes the name and the text of a new record, from the log's template, its profile or its newest record.

mod header;
mod outline;
mod skeleton;

use foldhash::HashMap;

pub use outline::Content;

use super::Signature;
use crate::base::{Error, Result, Splice, paths, splice, words};
use crate::config::Values;
use crate::document::name::Scheme;
use crate::document::{Document, State};
use crate::log::{Log, LogId, Record, SequenceId, Tip};
use crate::side::Side;

const MAX_SLUG_BYTES: usize = 80;
/// How many of the newest records show what is usual.
const RECENT: usize = 5;

/// What a new record is to say.
#[derive(Debug, Clone)]
pub struct Request {
    pub title: String,
    pub state: State,
    pub content: Content,
    /// Further frontmatter, which is written where the log's records have room for it.
    pub keys: Vec<(&'static str, String)>,
}

pub struct Composer<'a> {
    side: &'a Side,
    log: &'a Log,
    request: &'a Request,
    signature: &'a Signature,
    folder: String,
    /// The newest readable records of the series that the new one joins, newest first.
    recent: Vec<&'a Record>,
    prefix: &'a str,
    number: u64,
}

impl<'a> Composer<'a> {
    pub fn new(
        side: &'a Side,
        log: LogId,
        cwd: &str,
        tips: &[Tip],
        request: &'a Request,
        signature: &'a Signature,
    ) -> Composer<'a> {
        let (at, log) = (log, &side.logs[log]);
        let records = side.records_of(log);
        let holds_records = |folder: &&str| records.iter().any(|record| record.folder() == *folder);
        let usual_folder = || commonest(records.iter().map(Record::folder)).unwrap_or(&log.dir);
        let series = [cwd, log.dir.as_str()].into_iter().find(holds_records).unwrap_or_else(usual_folder);
        let filed = log.home_of(request.state);
        let mut recent: Vec<&Record> = records
            .iter()
            .filter(|record| (filed.is_some() || record.folder() == series) && !log.predates_style(record))
            .collect();
        let kind = |record: &'a Record| {
            (
                record.name.follows_a_scheme(),
                record.id.as_ref().map(|id| id.prefix.as_str()),
                record.name.number().map(|id| id.digits.start),
            )
        };
        let usual_kind = commonest(recent.iter().map(|record| kind(record)));
        recent.retain(|record| Some(kind(record)) == usual_kind);
        recent.sort_by(|a, b| b.order().cmp(&a.order()));
        recent.sort_by_key(|record| {
            !record.document.is_read_in_full() || record.document.has_invalid_frontmatter() || record.title().is_none()
        });
        recent.truncate(RECENT);
        let own_prefix =
            recent.first().and_then(|record| record.id.as_ref()).filter(|_| log.policy.filename.is_empty());
        let prefix = own_prefix.map_or(log.policy.prefix.as_str(), |id| &id.prefix);
        let number =
            side.next_free(at, recent.first().map_or(SequenceId::MAIN, |record| record.sequence), prefix, tips);
        Composer {
            side,
            log,
            request,
            signature,
            folder: filed.unwrap_or_else(|| series.to_owned()),
            recent,
            prefix,
            number,
        }
    }

    fn values<'v>(&'v self, text: &'v str) -> Values<'v> {
        Values { prefix: self.prefix, number: Some(self.number), date: &self.signature.date, text }
    }

    pub fn path(&self) -> Result<String> {
        let slug = words::slug(&self.request.title);
        let cut = slug.floor_char_boundary(MAX_SLUG_BYTES);
        let slug = if cut < slug.len() {
            slug[..cut].rsplit_once('-').map_or(&slug[..cut], |(whole_words, _)| whole_words)
        } else {
            &slug
        };
        if slug.is_empty() {
            return Err(Error::new("the title has no letter or digit to name a file after")
                .help("give a title in words, as in `adrgate new \"Use a queue\"`"));
        }
        let model = self.recent.first();
        let stem = match (self.log.policy.filename.first(), model) {
            (Some(pattern), _) => pattern.fill(self.values(slug)),
            (None, Some(model)) => self.stem_like(model, slug),
            (None, None) => format!("{:04}-{slug}", self.number),
        };
        let extension =
            model.filter(|model| model.document.is_read_in_full()).map_or("md", |model| paths::extension(&model.path));
        Ok(paths::join(
            &self.folder,
            &match model.filter(|model| model.is_folder) {
                Some(model) => format!("{stem}/{}.{extension}", paths::stem(&model.path)),
                None => format!("{stem}.{extension}"),
            },
        ))
    }

    fn stem_like(&self, model: &Record, slug: &str) -> String {
        let name = &model.name;
        let joiner =
            commonest(self.recent.iter().flat_map(|record| record.name.slug().chars()).filter(|c| "-_ ".contains(*c)))
                .unwrap_or('-');
        let slug = if self.recent.iter().all(|record| record.name.slug().is_empty()) {
            String::new()
        } else {
            slug.replace('-', &joiner.to_string())
        };
        let (span, text) = match &name.scheme {
            Scheme::Numbered(id) => {
                let width = commonest(self.recent.iter().filter_map(|record| Some(record.name.number()?.digits.len())))
                    .unwrap_or(1);
                (id.digits.start..id.end, format!("{:0width$}", self.number))
            }
            Scheme::Dated(span) => {
                let separator =
                    name.stem[span.clone()].chars().find(|c| !c.is_ascii_digit()).map(String::from).unwrap_or_default();
                (span.clone(), self.signature.date.replace('-', &separator))
            }
            Scheme::Plain => return slug,
        };
        let lead = splice::apply(name.lead(), vec![Splice::new(span, text)]);
        let gap = if name.slug().is_empty() && !slug.is_empty() { "-" } else { "" };
        [&lead, gap, &slug].concat()
    }

    pub fn text(&self, path: &str) -> Result<String> {
        let skeleton = self.skeleton(path);
        let headed = self.fill_header(&Document::from_markdown(&skeleton.text), skeleton.is_template);
        let text = self.fill_sections(&Document::from_markdown(&headed), skeleton.is_template)?;
        Ok(text.replace('\n', self.recent.first().map_or("\n", |record| record.document.text.newline())))
    }
}

/// The value that occurs most often, the first of them in a tie.
fn commonest<T: Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: HashMap<T, (usize, std::cmp::Reverse<usize>)> = HashMap::default();
    values.enumerate().for_each(|(at, value)| counts.entry(value).or_insert((0, std::cmp::Reverse(at))).0 += 1);
    counts.into_iter().max_by_key(|(_, rank)| *rank).map(|(value, _)| value)
}
