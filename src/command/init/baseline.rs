//! `adrgate init --allow-existing`: writes the baseline, or drops from it what has been mended.

use crate::base::{Level, Result};
use crate::check::baseline::Baseline;
use crate::check::{Comparison, Gate, Options};
use crate::command::{Draft, Event};
use crate::config::{BASELINE_FILE, Waivers};

/// Only the first run adds entries, so that a later one cannot let a new fault through.
pub fn allow_existing(draft: &mut Draft, options: &Options) -> Result<()> {
    let mut without = draft.snapshot.clone();
    without.remove(BASELINE_FILE);
    // What is waived for this run alone would fail the next.
    let gate = Gate::new(Options { allow: Waivers::default(), ..options.clone() });
    let run = gate.run(&Comparison::whole(without, "the work tree"), None)?;
    let mut errors = run.verdict.findings;
    errors.retain(|finding| finding.level == Level::Error);

    let Some(old) = draft.text(BASELINE_FILE)? else {
        if !errors.is_empty() {
            draft.write(BASELINE_FILE, None, Baseline::of(&errors).text());
        }
        draft.events.push(Event::BaselineWritten { errors });
        return Ok(());
    };
    let mut unused = Baseline::read(&draft.snapshot);
    let kept = unused.take(&run.after, &mut errors, |_| true);
    // An entry may be for a log that `--log` leaves out.
    if !options.logs.is_empty() {
        draft.events.push(Event::BaselinePruned { dropped: 0, kept: kept.len() + unused.count(), others: errors });
        return Ok(());
    }
    let entries = Baseline::of(&kept).text();
    let own_comments = old[old.start()..].lines().filter(|line| line.starts_with('#') && !entries.starts_with(line));
    let comments: String = own_comments.map(|line| format!("{line}\n")).collect();
    draft.put(BASELINE_FILE, Some(&old), (comments + &entries).replace('\n', old.newline()));
    draft.events.push(Event::BaselinePruned { dropped: unused.count(), kept: kept.len(), others: errors });
    Ok(())
}
