//! What a brief is about: some files, and the words that stand for them.

use foldhash::HashSet;

use crate::base::{self, paths, text};
use crate::document::vocabulary::folders::is_generated;
use crate::load::Side;
use crate::reference::Scanner;
use crate::snapshot::Snapshot;

/// The opening of a file says as much of its subject as all of it does.
const MAX_FILE_BYTES: usize = 4000;
/// The words of so many files are read. More would be about everything.
const MAX_FILES: usize = 40;
/// How many lines on each side of `PATH:LINE` stand for that place.
const NEAR_LINES: usize = 15;

#[derive(Default)]
pub struct Subject<'a> {
    /// Files or folders, which need not exist.
    pub paths: Vec<&'a str>,
    pub(super) text: String,
}

impl<'a> Subject<'a> {
    /// Some files, each as a whole or around one of its lines.
    pub fn of_files(side: &Side, files: impl IntoIterator<Item = (&'a str, Option<usize>)>) -> Subject<'a> {
        let (scanner, mut subject) = (Scanner::new(side, None), Subject::default());
        for (path, line) in files {
            let text =
                if subject.has_room() && scanner.wants(path) { read(&side.snapshot, path) } else { String::new() };
            match line {
                Some(line) => {
                    let near = text.lines().skip(line.saturating_sub(NEAR_LINES + 1)).take(2 * NEAR_LINES + 1);
                    subject.add(path, &near.collect::<Vec<&str>>().join("\n"));
                }
                None => subject.add(path, &text),
            }
        }
        subject
    }

    /// The files that differ from `before`, each with its new lines, or else with those that went. The logs' own
    /// files are left out.
    pub fn of_change(side: &'a Side, before: &'a Snapshot) -> Subject<'a> {
        let (scanner, mut subject) = (Scanner::new(side, None), Subject::default());
        let mut changed = side.snapshot.changed_paths(before);
        changed.retain(|path| !side.is_log_matter(path));
        for snapshot in [before, &side.snapshot] {
            snapshot.prefetch(changed.iter().copied().take(MAX_FILES));
        }
        for path in changed {
            let is_read = subject.has_room() && scanner.wants(path);
            let [old, new] = [before, &side.snapshot].map(|it| if is_read { read(it, path) } else { String::new() });
            let added = lines_not_in(&new, &old);
            subject.add(path, &if added.trim().is_empty() { lines_not_in(&old, &new) } else { added });
        }
        subject
    }

    fn has_room(&self) -> bool {
        self.paths.len() < MAX_FILES
    }

    fn add(&mut self, path: &'a str, text: &str) {
        if self.has_room() {
            let name = path.strip_suffix(paths::extension(path)).unwrap_or(path);
            let text = text::head(text, MAX_FILE_BYTES);
            // Comments say what the code is for in the words that a record would use, so they count twice.
            let comments = text.lines().filter(|line| is_comment(line));
            self.text.extend([name, text].into_iter().chain(comments).flat_map(|part| [part, "\n"]));
        }
        self.paths.push(path);
    }
}

/// A file's text. What is absent, binary or too large has no words, and those of a generated file are its generator's.
fn read(snapshot: &Snapshot, path: &str) -> String {
    let decoded = snapshot.bytes(path).map(base::decode).filter(|it| !it.is_binary() && !is_generated(&it.text));
    decoded.map(|decoded| decoded.text.to_string()).unwrap_or_default()
}

fn lines_not_in(text: &str, other: &str) -> String {
    let known: HashSet<&str> = other.lines().map(str::trim).collect();
    text.lines().map(str::trim).filter(|line| !known.contains(line)).collect::<Vec<&str>>().join("\n")
}

fn is_comment(line: &str) -> bool {
    ["//", "/*", "* ", "# ", "-- "].iter().any(|mark| line.trim_start().starts_with(mark))
}
