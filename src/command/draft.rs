//! A work tree with changes in memory, and the gate that they must pass.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use rayon::prelude::*;

use super::{Effects, Event, Outcome, Stop, follow};
use crate::base::patch::{FilePatch, Patch};
use crate::base::{Error, Level, Place, Result, RuleId, Splice, Text, phrasing, splice};
use crate::change::ChangeSet;
use crate::check::{Check, Gate};
use crate::config::{self, Waivers};
use crate::document::vocabulary::Dialect;
use crate::document::{Document, name};
use crate::edit::loss;
use crate::edit::proof::{self, Damage, Intent, Version};
use crate::finding::Finding;
use crate::load::{Loader, Side};
use crate::log::{BranchNumbers, LeftOut, Log, LogId, Page, Record};
use crate::markup::Markup;
use crate::rules::Rule;
use crate::snapshot::{Commit, Content, Kind, Repository, Snapshot};
use crate::write::symlink_refusal;

#[derive(Clone)]
pub struct Draft<'a> {
    pub loader: &'a Loader,
    /// Rules that the result may break.
    pub waived: &'a Waivers,
    today: Option<Date>,
    /// The work tree as it was read.
    pub start: Arc<Side>,
    pub snapshot: Snapshot,
    /// The logs with the changes so far. A change clears this, and [`Draft::side`] reads them again.
    current: Option<Arc<Side>>,
    /// The last answer of [`Draft::change_since`].
    change: Option<Arc<ChangeSet>>,
    /// The changed files, by the path that each will have.
    changes: BTreeMap<String, FilePatch>,
    /// Rules that some records may not break, whatever their levels. Each comes with the path that its record has now.
    required: Vec<(&'static Rule, String)>,
    /// An error for each write so far that dropped a word without saying so.
    losses: Vec<Finding>,
    /// Whether new records also join a table that lists only some of the others.
    pub fills_any_table: bool,
    /// The files that a command has rearranged, and has proved as that.
    pub rearranged: BTreeSet<String>,
    /// What to tell the user once the patch is written.
    pub events: Vec<Event>,
    /// The paths of the records that the command is about, its subject first.
    pub concerned: Vec<String>,
}

impl Gate {
    pub fn draft(&self, start: impl Into<Arc<Side>>) -> Draft<'_> {
        let start = start.into();
        Draft {
            loader: &self.loader,
            waived: &self.options.allow,
            today: self.today_for(&start),
            snapshot: start.snapshot.clone(),
            current: Some(Arc::clone(&start)),
            start,
            change: None,
            changes: BTreeMap::new(),
            required: Vec::new(),
            losses: Vec::new(),
            fills_any_table: false,
            rearranged: BTreeSet::new(),
            events: Vec::new(),
            concerned: Vec::new(),
        }
    }
}

impl Side {
    pub(super) fn require_record(&self, path: &str) -> Result<&Record> {
        let help = "check the log's `exclude` and `filename` settings, and that the title is not a template's";
        self.record_at(path).ok_or_else(|| Error::new(format!("{path} would not be read as a record")).help(help))
    }

    pub(super) fn require_log(&self, dir: &str) -> Result<&Log> {
        let help = "name a folder inside the repository";
        self.log_in(dir).ok_or_else(|| Error::new(format!("{dir} cannot hold a log")).help(help))
    }
}

impl Draft<'_> {
    /// The logs with the changes so far.
    pub fn side(&mut self) -> Result<Arc<Side>> {
        let side = match self.current.take() {
            Some(side) => side,
            None => Arc::new(self.loader.side(self.snapshot.clone())?),
        };
        Ok(Arc::clone(self.current.insert(side)))
    }

    /// What the draft has done since it was `before`.
    pub fn change_since(&mut self, before: &Arc<Side>) -> Result<Arc<ChangeSet>> {
        let after = self.side()?;
        let is_current = |known: &ChangeSet| Arc::ptr_eq(&known.before, before) && Arc::ptr_eq(&known.after, &after);
        let known = self.change.take().filter(|known| is_current(known));
        #[cfg(test)]
        self.loader.comparisons.fetch_add(known.is_none().into(), std::sync::atomic::Ordering::Relaxed);
        let change = known.unwrap_or_else(|| Arc::new(ChangeSet::between(before, &after)));
        Ok(Arc::clone(self.change.insert(change)))
    }

    /// The logs as they are in a commit.
    pub fn side_at(&self, git: &Repository, commit: Commit) -> Result<Arc<Side>> {
        Ok(Arc::new(self.loader.earlier_side(git.tree_beside(Some(commit), &self.snapshot)?)?))
    }

    /// A file's text, if there is such a file.
    pub fn text(&self, path: &str) -> Result<Option<Arc<Text>>> {
        let kind = self.snapshot.entry(path).map(|entry| entry.kind);
        match self.snapshot.read(path)? {
            _ if kind == Some(Kind::Symlink) => Err(symlink_refusal(path)),
            Some(Content::Bytes(bytes)) => match crate::base::decode(bytes) {
                decoded if decoded.is_editable() => Ok(Some(decoded.text)),
                _ => Err(not_utf8(path)),
            },
            Some(Content::TooLarge) => Err(Error::new(format!("{path} is larger than the limit of 4 MiB"))),
            None if kind == Some(Kind::File) => {
                Err(Error::new(format!("{path} is not in this partial clone, and cannot be fetched")))
            }
            None => Ok(None),
        }
    }

    pub fn edit(&mut self, page: &Page, splices: Vec<Splice>) -> Result<()> {
        match &page.document {
            _ if splices.is_empty() => Ok(()),
            document if document.foreign_encoding.is_some() => Err(not_utf8(&page.path)),
            document if document.unreadable.is_some() => {
                Err(Error::new(format!("{} cannot be read as a document", page.path)).help("`adrgate check` says why"))
            }
            document if would_break_out(document, &splices) => {
                Err(Error::new(format!("this text has a heading that would end its entry in {}", page.path))
                    .help("leave the heading out, or give it more `#` marks"))
            }
            document => {
                self.splice(&page.path, &document.text, splices);
                Ok(())
            }
        }
    }

    /// Makes `splices` in the file at `path`. `text` is that file, or a part of it, as they were worked out on it.
    pub fn splice(&mut self, path: &str, text: &Arc<Text>, splices: Vec<Splice>) {
        if text.is_part() {
            return match self.part_now(path, text) {
                Some(part) => self.splice(path, part.file(), splice::in_file(&part, splices)),
                None => self.losses.push(unsafe_edit(Place::new(path, text, 0..0), "two edits to one entry collide")),
            };
        }
        let new = Markup::assumed(path).syntax().apply(text, splices.clone());
        self.prove_words_kept(path, text, &new, &splices);
        self.put(path, Some(text), new);
    }

    /// Finds `part` in the file as it is now. An edit to another entry may have moved it.
    fn part_now(&self, path: &str, part: &Arc<Text>) -> Option<Arc<Text>> {
        let now = self.changes.get(path).and_then(|change| change.new.as_ref());
        let Some(now) = now.filter(|now| ****now != ***part.file()) else { return Some(Arc::clone(part)) };
        let start = now.find(&***part).filter(|first| now.rfind(&***part) == Some(*first))?;
        Some(Text::part(now, start..start + part.len()))
    }

    /// Replaces `old` with a text that has all its words, or creates the file where there is none.
    pub fn write(&mut self, path: &str, old: Option<&Arc<Text>>, new: String) {
        if let Some(old) = old {
            self.prove_words_kept(path, old, &new, &[]);
        }
        self.put(path, old, new);
    }

    fn prove_words_kept(&mut self, path: &str, old: &Arc<Text>, new: &str, splices: &[Splice]) {
        match loss::verify(old, new, splices) {
            Ok(passages) => {
                self.events.extend(passages.into_iter().map(|text| Event::TookOut { path: path.to_owned(), text }));
            }
            Err(Damage { span, message }) => self.losses.push(unsafe_edit(Place::new(path, old, span), &message)),
        }
    }

    /// As [`Draft::write`], for a caller that has its own account of the words that go.
    pub fn put(&mut self, path: &str, old: Option<&Arc<Text>>, new: String) {
        if old.is_some_and(|old| ***old == *new) {
            return;
        }
        if let Some(part) = old.filter(|old| old.is_part()) {
            let whole = splice::in_file(part, vec![Splice::new(0..part.len(), new)]);
            return self.put(path, Some(part.file()), splice::apply(part.file(), whole));
        }
        self.snapshot.put(path, new.as_bytes());
        self.current = None;
        let change = self.changes.entry(path.to_owned()).or_insert_with(|| unedited(old.map(|_| path), path));
        if change.new.replace(Text::new(new)).is_none() {
            change.old = old.cloned();
        }
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Outcome<()> {
        if self.snapshot.entry(to).is_some() {
            return Err(Stop::refuse(move_blocked(from, to), "rename one of the two"));
        }
        self.snapshot.rename(from, to)?;
        self.current = None;
        let change = self.changes.remove(from).unwrap_or_else(|| unedited(Some(from), to));
        self.changes.insert(to.to_owned(), FilePatch { to: to.to_owned(), ..change });
        for (_, path) in self.required.iter_mut().filter(|(_, path)| path == from) {
            *path = to.to_owned();
        }
        Ok(())
    }

    /// Where the file that was at `path` is now.
    pub fn path_now<'p>(&'p self, path: &'p str) -> &'p str {
        self.changes.values().find(|change| change.from.as_deref() == Some(path)).map_or(path, |change| &change.to)
    }

    /// Makes [`Draft::finish`] refuse the change if the record at `path` breaks `rule`.
    pub fn require_rule(&mut self, rule: &'static Rule, path: &str) {
        self.required.push((rule, path.to_owned()));
    }

    /// Refuses to go on in a log whose index is a symlink out of the repository, since it could not be kept current.
    pub fn require_reachable_index(&self, log: LogId) -> Result<()> {
        let mut others = self.start.logs[log].others.iter();
        let escaping = others.find(|(path, why)| *why == LeftOut::LeavesTheRepository && name::is_front_page(path));
        escaping.map_or(Ok(()), |(path, _)| Err(symlink_refusal(path)))
    }

    /// What the changes since `before` introduce, at any level.
    pub fn introduced(&mut self, before: &Arc<Side>, tips: &[BranchNumbers]) -> Result<Vec<Finding>> {
        let mut findings = self.findings_since(before, tips)?;
        findings.retain(|finding| !finding.is_old);
        Ok(findings)
    }

    /// What a check against `before` finds, old and new. A skipped number is another branch's, so gaps are left out.
    pub fn findings_since(&mut self, before: &Arc<Side>, tips: &[BranchNumbers]) -> Result<Vec<Finding>> {
        let change = if self.changes.contains_key(config::FILE) {
            // New settings judge the old work tree too.
            Arc::new(ChangeSet::load(self.loader, &before.snapshot, &self.snapshot)?)
        } else {
            self.change_since(before)?
        };
        let waived = self.waived.with([RuleId::NumberingGap]);
        let check = Check { tips, waived: &waived.0, today: self.today, is_partial: true, ..Check::of_change(&change) };
        let mut findings = check.run().findings;
        findings.retain(|finding| !finding.is_bystander);
        findings.extend(self.damage()?);
        Ok(findings)
    }

    /// Reads each edited document back, and gives an error for each in which more has changed than was meant.
    fn damage(&mut self) -> Result<Vec<Finding>> {
        let after = self.side()?;
        let prove = |change: &FilePatch| -> Result<Option<Finding>> {
            let is_edited =
                change.old.is_some() && Markup::of(&change.to).is_some() && !self.rearranged.contains(&change.to);
            let Some(from) = change.from.as_ref().filter(|_| is_edited) else { return Ok(None) };
            let (old, new) = (self.start.page(from)?, after.page(&change.to)?);
            let is_record = after.record_at(&change.to).is_some();
            let was = Version { document: &old.document, generated: &self.start.generated_in(from), is_record };
            let is = Version { document: &new.document, generated: &after.generated_in(&change.to), is_record };
            let damage = proof::verify(was, is, Intent::Edit).err();
            Ok(damage.map(|Damage { span, message }| unsafe_edit(old.place(span), &message)))
        };
        if !self.losses.is_empty() {
            return Ok(self.losses.clone());
        }
        self.changes.par_iter().filter_map(|(_, change)| prove(change).transpose()).collect()
    }

    /// The patch, if it introduces no error and breaks no required rule.
    pub fn finish(mut self, tips: &[BranchNumbers]) -> Outcome<(Patch, Effects)> {
        if self.changes.is_empty() {
            return self.patch();
        }
        let start = Arc::clone(&self.start);
        let mut errors = self.broken_requirements()?;
        if errors.is_empty() {
            let after = self.side()?;
            errors = self.introduced(&start, tips)?;
            let to_fill_in: Vec<_> = errors.extract_if(.., |error| self.is_left_to_fill_in(&after, error)).collect();
            errors.retain(|finding| finding.level == Level::Error);
            if !to_fill_in.is_empty() {
                self.events.insert(0, Event::LeftToFillIn { findings: to_fill_in });
            }
        }
        if !errors.is_empty() {
            return Err(self.refusal(errors));
        }
        let left = follow::left_alone(&*self.change_since(&start)?);
        self.events.splice(0..0, left);
        self.patch()
    }

    fn refusal(&self, mut errors: Vec<Finding>) -> Stop {
        let count = phrasing::count(errors.len(), "finding");
        let mut refusal = Error::new(format!("refused, because of {count} above; no file was changed"));
        let rule = errors.first().filter(|first| first.rule.is_some()).map(Finding::full_name);
        refusal.help = rule.map(|rule| format!("correct that and run the command again, or pass `--allow {rule}`"));
        // Nothing moves after all, so a finding names the file where it still is.
        for error in &mut errors {
            if let Some(FilePatch { from: Some(from), .. }) = self.changes.get(&error.place.path) {
                error.place.path.clone_from(from);
            }
        }
        Stop::Refused(refusal, errors)
    }

    /// Whether a team's own check made `finding` in a new record. No command can know what such a check wants, so only
    /// the commit is held to it.
    fn is_left_to_fill_in(&self, after: &Side, finding: &Finding) -> bool {
        let is_new_entry = |record: &Record| record.is_entry() && self.start.record_at(record.address()).is_none();
        let is_new_file = self.changes.get(&finding.place.path).is_some_and(|change| change.from.is_none());
        finding.check.is_some() && (is_new_file || after.record_of(&finding.place).is_some_and(is_new_entry))
    }

    fn broken_requirements(&mut self) -> Result<Vec<Finding>> {
        let change = self.change_since(&Arc::clone(&self.start))?;
        let check = Check::of_change(&change);
        let is_required = |finding: &Finding| {
            let address = change.after.record_of(&finding.place).map_or(&*finding.place.path, Record::address);
            self.required.iter().any(|(rule, path)| finding.is(rule.id) && address == path)
        };
        let (mut asked, mut broken) = (Vec::new(), Vec::new());
        for (rule, _) in &self.required {
            // One run of a rule answers for all the records that it is required of.
            if !self.waived.contains(&rule.id) && !asked.contains(&rule.id) {
                asked.push(rule.id);
                broken.extend(check.ask(rule).into_iter().filter(is_required));
            }
        }
        Ok(broken.into_iter().map(|finding| Finding { level: Level::Error, fix: None, ..finding }).collect())
    }

    /// The patch with its proof but no last check, for changes that were checked as they were made.
    pub fn into_patch(mut self) -> Outcome<(Patch, Effects)> {
        let damage = self.damage()?;
        if damage.is_empty() { self.patch() } else { Err(self.refusal(damage)) }
    }

    fn patch(mut self) -> Outcome<(Patch, Effects)> {
        let side = self.side()?;
        let concerned = self.concerned.iter().map(|path| self.path_now(path).to_owned()).collect();
        let is_real = |change: &FilePatch| {
            change.moves() || change.old.as_deref().map(|old| &**old) != change.new.as_deref().map(|new| &**new)
        };
        let mut changes: Vec<FilePatch> = self.changes.into_values().filter(is_real).collect();
        let is_index = |path: &str| side.indexes().any(|index| index.page.path == path);
        // A link to a moved record is rewritten only once the record is there.
        changes.sort_by_cached_key(|change| {
            (is_index(&change.to), side.record_at(&change.to).is_none(), change.from.is_some() && !change.moves())
        });
        if !changes.is_empty() {
            self.events.splice(0..0, Event::misfiled(&side));
        }
        let paths = self.snapshot.skipped();
        self.events.splice(0..0, (!paths.is_empty()).then_some(Event::FilesSkipped { paths }));
        Ok((Patch { changes }, Effects { events: self.events, side, concerned }))
    }
}

fn would_break_out(document: &Document, splices: &[Splice]) -> bool {
    let edited = || document.with_text(&splice::apply(&document.text, splices.to_vec()), &Dialect::default());
    document.is_entry() && edited().breaks_out()
}

fn unedited(from: Option<&str>, to: &str) -> FilePatch {
    FilePatch { from: from.map(str::to_owned), to: to.to_owned(), old: None, new: None }
}

fn unsafe_edit(place: Place, why: &str) -> Finding {
    let path = place.path.clone();
    Finding::new(place, format!("{path} cannot be edited safely: {why}"))
        .detail(path)
        .help("make this change by hand; `adrgate check` tells you what must follow")
}

pub(super) fn move_blocked(from: &str, to: &str) -> String {
    format!("{from} cannot move to {to}, which exists already")
}

fn not_utf8(path: &str) -> Error {
    Error::new(format!("{path} is not UTF-8 with LF or CRLF line ends, so it is not edited"))
        .help("save it as UTF-8 and run the command again")
}
