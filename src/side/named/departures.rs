//! The files and folders that a change takes away, and the mentions that it leaves stale.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::mention::{self, Mention, Reading};
use super::moves::{self, Moves};
use crate::base::paths;
use crate::document::wording::Word;
use crate::log::Record;
use crate::side::Side;
use crate::snapshot::Found;

pub struct Departures<'a> {
    before: &'a Side,
    after: &'a Side,
    /// In order. What belongs to a log is left out, since other rules follow it.
    removed: Vec<&'a str>,
    added: Vec<&'a str>,
    /// Each folder that lost a file, however deep.
    folders: HashSet<&'a str>,
    /// Only worked out once a record is found to name something that went.
    moves: OnceLock<Moves>,
}

/// A mention of something that was there before the change, and is not after it.
pub struct Stale<'a> {
    pub mention: Mention<'a>,
    /// The topmost path that went with it, or else the glob that no longer matches.
    pub went: String,
    /// What to write instead, if it moved.
    pub respelled: Option<String>,
}

impl<'a> Departures<'a> {
    pub fn new(before: &'a Side, after: &'a Side) -> Departures<'a> {
        let (mut removed, mut added, mut folders) = (Vec::new(), Vec::new(), HashSet::default());
        for path in after.snapshot.changed_paths(&before.snapshot) {
            if before.snapshot.entry(path).is_none() {
                added.push(path);
            } else if after.snapshot.entry(path).is_none() && !before.is_log_matter(path) {
                removed.push(path);
            }
        }
        for path in &removed {
            for folder in paths::ancestors(path) {
                if !folders.insert(folder) {
                    break;
                }
            }
        }
        Departures { before, after, removed, added, folders, moves: OnceLock::new() }
    }

    /// The stale mentions in live records, in order.
    pub fn stale(&self) -> Vec<Stale<'a>> {
        if self.removed.is_empty() {
            return Vec::new();
        }
        let mentions = self.after.mentions(|mention| self.lost_reading(mention).is_some());
        mentions.into_iter().filter(|mention| !mention.is_label).filter_map(|mention| self.judge(mention)).collect()
    }

    /// Where a file or folder is now, if it moved.
    pub fn destination(&self, path: &str) -> Option<&str> {
        // Threads that wait for this may be the ones that it needs, so it is not worked out under the lock.
        if self.moves.get().is_none() {
            let found = moves::find(&self.before.snapshot, &self.after.snapshot, &self.removed, &self.added);
            self.moves.get_or_init(|| found);
        }
        self.moves.get()?.get(path).map(String::as_str)
    }

    /// Makes the words of a record's two versions equal where they differ only in following a move.
    pub fn even_out(&self, old: &Record, was: &mut Vec<Word>, new: &Record, is: &mut Vec<Word>) {
        if self.removed.is_empty() {
            return;
        }
        let mut spellings: HashMap<String, String> = HashMap::default();
        for stale in mention::candidates(old).into_iter().filter_map(|mention| self.judge(mention)) {
            if let Some(respelled) = stale.respelled {
                spellings.insert(respelled.clone(), respelled.clone());
                spellings.insert(stale.mention.written().to_owned(), respelled);
            }
        }
        respell_words(old, was, &spellings);
        respell_words(new, is, &spellings);
    }

    fn judge<'m>(&self, mention: Mention<'m>) -> Option<Stale<'m>> {
        let reading = self.lost_reading(&mention)?;
        let fixed_part = reading.glob_folder().unwrap_or(&reading.path);
        let gone_above = paths::ancestors(fixed_part).take_while(|folder| !self.is_there(folder)).last();
        let went = if self.is_there(fixed_part) { &reading.path } else { gone_above.unwrap_or(fixed_part) };
        let respelled = self
            .destination(fixed_part)
            .and_then(|to| mention.respell(&reading, &paths::join(to, paths::below(&reading.path, fixed_part)?)));
        Some(Stale { went: went.to_owned(), respelled, mention })
    }

    /// What a mention meant before the change, if it means nothing after it.
    fn lost_reading<'m>(&self, mention: &Mention<'m>) -> Option<Reading<'m>> {
        let mut readings = mention.readings();
        let lost = readings.iter().position(|reading| self.has_lost_a_file(reading))?;
        if readings.iter().any(|reading| self.still_leads_somewhere(reading)) {
            return None;
        }
        Some(readings.swap_remove(lost))
    }

    fn has_lost_a_file(&self, reading: &Reading) -> bool {
        let path = reading.path.as_str();
        let Some(folder) = reading.glob_folder() else {
            return self.folders.contains(path) || self.removed.binary_search(&path).is_ok();
        };
        self.folders.contains(folder)
            && reading
                .glob()
                .is_some_and(|glob| moves::within(&self.removed, folder).iter().any(|path| glob.covers(path)))
    }

    fn still_leads_somewhere(&self, reading: &Reading) -> bool {
        let Some(folder) = reading.glob_folder() else { return self.is_there(&reading.path) };
        match self.after.snapshot.find(folder) {
            Found::Nothing | Found::File(_) => false,
            Found::Folder(real) if real == folder => {
                reading.glob().is_some_and(|glob| self.after.snapshot.files(folder).any(|(path, _)| glob.covers(path)))
            }
            // A symlink or a submodule has taken the folder's place.
            Found::Folder(_) | Found::Beyond => true,
        }
    }

    fn is_there(&self, path: &str) -> bool {
        self.after.snapshot.find(path) != Found::Nothing
    }
}

/// Joins the words of each path among `spellings` into one, which is its spelling there.
fn respell_words(record: &Record, words: &mut Vec<Word>, spellings: &HashMap<String, String>) {
    let mut mentions = mention::candidates(record);
    mentions.retain(|mention| spellings.contains_key(mention.written()));
    let mut last = None;
    words.retain_mut(|word| {
        let at = mentions.partition_point(|mention| mention.span.end <= word.span.start);
        let Some(mention) = mentions.get(at).filter(|mention| mention.span.contains(&word.span.start)) else {
            return true;
        };
        word.text.clone_from(&spellings[mention.written()]);
        word.span = mention.span.clone();
        last.replace(at) != Some(at)
    });
}
