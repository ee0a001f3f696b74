//! The one answer to "is this the same finding?", and to "is this the same record?" from one run to the next.

use compact_str::{CompactString, ToCompactString};
use foldhash::HashMap;

use super::Finding;
use crate::base::paths;
use crate::change::ChangeSet;
use crate::log::{Catalog, LogId, Record, RecordId};

/// What a finding is about, in the terms of one side. It never holds a line number or a message.
#[derive(Debug, Clone, Default)]
pub struct Identity {
    pub log: Option<LogId>,
    pub records: Vec<RecordId>,
    /// An index's path from its log.
    pub index: String,
    /// The path of a file that need not be a record. The subtraction follows it through a move.
    pub file: String,
    pub detail: String,
}

impl Identity {
    /// The same logs and records on the before side. `None` if one of the records is new.
    pub fn earlier(&self, change: &ChangeSet) -> Option<Identity> {
        let records = self.records.iter().map(|&record| change.pairing.earlier[record]).collect::<Option<_>>()?;
        Some(Identity { log: self.log.and_then(|log| change.pairing.earlier_logs[log]), records, ..self.clone() })
    }
}

/// An identity as one line of text, which can be stored: the rule, what the finding is about, and the detail, with
/// tabs between them. Findings that are alike in all of those share a key, so keys are counted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct FindingKey(pub String);

/// Gives the records and the findings of one side their keys.
pub struct Keys<'a> {
    side: &'a Catalog,
    /// How many records of a log have each title, and each file name.
    titles: HashMap<(LogId, CompactString), usize>,
    stems: HashMap<(LogId, &'a str), usize>,
}

impl<'a> Keys<'a> {
    /// What stands between the records of a finding that is about several.
    pub const SUBJECT_SEPARATOR: &'static str = " + ";

    pub fn of(side: &'a Catalog) -> Keys<'a> {
        let mut keys = Keys { side, titles: HashMap::default(), stems: HashMap::default() };
        for record in &side.records {
            *keys.titles.entry((record.log, lasting_name(record))).or_default() += 1;
            *keys.stems.entry((record.log, &record.name.stem)).or_default() += 1;
        }
        keys
    }

    /// Fills in the key of each of `findings`, which were found in `side`.
    pub fn assign(side: &Catalog, findings: &mut [Finding]) {
        if findings.is_empty() {
            return;
        }
        let keys = Keys::of(side);
        for finding in findings {
            finding.key = keys.finding(finding, &finding.identity);
        }
    }

    /// A record's log and title, as in `docs/adr#usekafka`, since a rename and a renumber change neither. Records that
    /// share a title go by their file names, or else by their paths. No text outlives a new title or a move of the
    /// log: [`Identity::earlier`] translates those.
    pub fn record(&self, record: &Record) -> String {
        let (dir, title) = (&self.side.log_of(record).dir, lasting_name(record));
        if self.titles[&(record.log, title.clone())] == 1 {
            format!("{dir}#{title}")
        } else if self.stems[&(record.log, record.name.stem.as_str())] == 1 {
            format!("{dir}#{title}#{}", record.name.stem)
        } else {
            record.address().to_owned()
        }
    }

    /// The key that `finding` has if it is about `identity`, whose logs and records are this side's.
    pub fn finding(&self, finding: &Finding, identity: &Identity) -> FindingKey {
        let Identity { log, records, index, file, detail } = identity;
        let mut parts: Vec<String> = records.iter().map(|&at| self.record(&self.side.records[at])).collect();
        parts.sort_unstable();
        if !file.is_empty() {
            parts.push(self.side.record_at(file).map_or_else(|| file.clone(), |record| self.record(record)));
        } else if records.is_empty() || !index.is_empty() {
            parts.push(paths::join(log.map_or("", |log| &self.side.logs[log].dir), index));
        }
        let columns = [&finding.full_name(), &*parts.join(Keys::SUBJECT_SEPARATOR), detail];
        FindingKey(columns.map(|column| column.replace(char::is_control, " ")).join("\t"))
    }
}

/// A record's title, or else what a renumber leaves of its file name.
fn lasting_name(record: &Record) -> CompactString {
    let slug = Some(record.name.slug()).filter(|slug| !slug.is_empty());
    record.title_key().unwrap_or_else(|| slug.unwrap_or(&record.name.stem).to_compact_string())
}

#[cfg(test)]
mod tests {
    use crate::testing::tree;

    fn keys(records: &[(&str, &str)]) -> Vec<String> {
        let file = |(name, title): &(&str, &str)| format!("==> adr/{name}.md <==\n# {title}\n\nStatus: Acepted\n");
        let mut findings = tree(&records.iter().map(file).collect::<String>()).findings();
        findings.retain(|finding| finding.rule_name() == "bad-status");
        findings.into_iter().map(|finding| finding.key.0).collect()
    }

    #[test]
    fn a_key_outlives_a_rename_and_a_renumber() {
        for name in ["0001-kafka", "0001-queue", "0009-kafka", "0009-queue"] {
            assert_eq!(keys(&[(name, "Use Kafka")]), ["bad-status\tadr#usekafka\tacepted"]);
        }
    }

    #[test]
    fn records_that_share_a_number_or_a_title_have_keys_of_their_own() {
        for other in [("0001-redis", "Use Redis"), ("0002-kafka", "Use Kafka")] {
            let keys = keys(&[("0001-kafka", "Use Kafka"), other]);
            assert_ne!(keys[0], keys[1]);
        }
    }
}
