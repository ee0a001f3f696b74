//! Tells a mention of the record from the name of another file or folder, such as `media-ADR-0005/flow.svg`.

use foldhash::{HashMap, HashSet};

use super::Renaming;
use crate::base::{Span, paths, span};
use crate::command::moves::Moves;

/// What a mention is a part of.
#[derive(PartialEq, Eq)]
pub enum PartOf {
    /// Prose, or a name that changes with the record's.
    Record,
    /// A file or folder that keeps its name.
    Other,
    /// A path that is not in the repository, such as that of a build's output.
    Unknown,
}

struct Namesake<'a> {
    folder: &'a str,
    is_renamed: bool,
}

/// The files and folders that may have the record's number in their names, by name and by stem.
pub struct FileNames<'a>(HashMap<&'a str, Vec<Namesake<'a>>>);

impl<'a> FileNames<'a> {
    pub fn new(renaming: &Renaming<'a>, moves: &Moves) -> FileNames<'a> {
        // The stem has the number in it.
        let number = renaming.old_id.map_or_else(|| renaming.record.name.stem.clone(), |id| id.number.to_string());
        let is_alike = |path: &str| path.contains(&number);
        let mut alike: HashSet<&str> = HashSet::default();
        for (file, _) in renaming.side.snapshot.files("").filter(|(file, _)| is_alike(file)) {
            alike.extend(paths::upwards(file).filter(|path| is_alike(paths::file_name(path))));
        }
        let mut names: HashMap<&str, Vec<Namesake>> = HashMap::default();
        for path in alike {
            let is_renamed = paths::file_name(moves.target(path)) != paths::file_name(path);
            for name in [paths::file_name(path), paths::stem(path)] {
                names.entry(name).or_default().push(Namesake { folder: paths::parent(path), is_renamed });
            }
        }
        FileNames(names)
    }

    /// What `mention`, a span of `text` without a slash, is a part of.
    pub fn around(&self, text: &str, mention: &Span) -> PartOf {
        let name = widen(text, mention, is_in_name);
        let path = widen(text, mention, paths::is_in_path);
        let (folder, below) = (&text[path.start..name.start], &text[name.end..path.end]);
        let is_file = has_extension(&text[mention.end..path.end]);
        // In prose `ADR-0005` is the record, even where some folder is called that.
        if name == *mention && folder.is_empty() && below.is_empty() {
            return PartOf::Record;
        }
        // Where several have the name, the folders before it say which is meant. The record wins a tie.
        let namesakes = self.0.get(&text[name]).into_iter().flatten();
        match namesakes.max_by_key(|namesake| (shared_folders(folder, namesake.folder), namesake.is_renamed)) {
            Some(namesake) if namesake.is_renamed => PartOf::Record,
            // `ADR-0005/ADR-0006` is no path.
            Some(namesake) if is_file || shared_folders(folder, namesake.folder) > 0 => PartOf::Other,
            Some(_) if !folder.is_empty() || !below.is_empty() => PartOf::Unknown,
            Some(_) => PartOf::Other,
            None if is_file => PartOf::Unknown,
            None => PartOf::Record,
        }
    }
}

fn is_in_name(c: char) -> bool {
    paths::is_in_path(c) && c != '/'
}

/// `span` with the characters around it that `belongs` accepts, except for a full stop at the end.
fn widen(text: &str, span: &Span, belongs: fn(char) -> bool) -> Span {
    let wide = span::widen(text, span, belongs);
    wide.start..span.end + text[span.end..wide.end].trim_end_matches('.').len()
}

fn has_extension(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.starts_with(|c: char| c.is_ascii_lowercase()) && ending.chars().all(|c| c.is_ascii_alphanumeric())
    })
}

/// How many folders two paths end with in common.
fn shared_folders(written: &str, real: &str) -> usize {
    let written = written.rsplit('/').filter(|folder| !folder.is_empty());
    written.zip(real.rsplit('/')).take_while(|(a, b)| a == b).count()
}
