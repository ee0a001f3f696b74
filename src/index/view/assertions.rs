//! The `assert` of each of a team's checks, which sees the records as a view does.

use std::sync::Arc;

use foldhash::HashMap;

use super::records;
use crate::base::Error;
use crate::config::checks::CheckSettings;
use crate::log::{Catalog, LogId, Record, RecordId};
use crate::template::{Assertion, Evaluation, TemplateError, Value};

#[derive(Default)]
pub struct Assertions {
    logs: HashMap<LogId, LogAssertions>,
    /// The error of the first assertion that does not compile.
    pub refusal: Option<Error>,
}

struct LogAssertions {
    by_check: HashMap<String, Assertion>,
    each: HashMap<RecordId, Value>,
    all: Value,
}

impl Assertions {
    pub fn read(catalog: &Arc<Catalog>) -> Assertions {
        let mut assertions = Assertions::default();
        for log in &catalog.logs {
            let mut by_check = HashMap::default();
            for check in log.policy.checks.iter().filter(|check| !check.is_off()) {
                let Some(expression) = &check.assert else { continue };
                let is_path = records::path_test(catalog);
                match Assertion::new(expression, log.record_count(), &records::VOCABULARY, is_path) {
                    Ok(assertion) => _ = by_check.insert(check.name.clone(), assertion),
                    Err(TemplateError { message, help, .. }) => {
                        let place = catalog.settings.place_in_check(Some(&log.dir), check, "assert");
                        let (file, name) = (&place.path, &check.name);
                        let message = format!("invalid {file}: the `assert` of the check `{name}`: {message}");
                        assertions.refusal.get_or_insert(Error::new(message).help(help).at(place));
                    }
                }
            }
            if !by_check.is_empty() {
                let records = records::all(catalog, log.at, "");
                let all = Value::list(records.iter().map(|(_, record)| record.clone()));
                assertions.logs.insert(log.at, LogAssertions { by_check, each: records.into_iter().collect(), all });
            }
        }
        assertions
    }

    pub fn judge(&self, check: &CheckSettings, record: &Record) -> Result<Evaluation, String> {
        let Some(log) = self.logs.get(&record.log) else { return Ok(Evaluation::Holds) };
        match (log.by_check.get(&check.name), log.each.get(&record.at)) {
            (Some(assertion), Some(record)) => assertion.judge(record, &log.all),
            _ => Ok(Evaluation::Holds),
        }
    }
}
