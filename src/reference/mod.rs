//! Every mention of a record or a path in text: finding it, resolving it and rewriting it.
//!
//! The [`Scanner`] finds the citations of records, and [`named_path`] the paths that records name. [`Side::cited`] and
//! [`Reference::paths`] say what a [`Reference`] means, and the [`Rewriter`] makes it follow a move. A link is resolved
//! as its page is read, by `log::links`, and is rewritten here too.
//!
//! [`Side::cited`]: crate::load::Side::cited

mod list;
pub mod named_path;
pub mod number;
mod project;
mod reader;
mod resolve;
mod rewrite;
mod scanner;

use crate::base::matching::Matching;
use crate::base::{Place, Span};
use crate::document::id::{Id, Written};

pub use reader::CitationReader;
pub use resolve::{fixed_part, is_glob};
pub use rewrite::{Backlinks, Rewriter};
pub use scanner::Scanner;

const MAX_SENTENCE_BYTES: usize = 300;

/// Words that point at a record, or at other files.
#[derive(Debug, Clone)]
pub struct Reference {
    pub place: Place,
    pub referent: Referent,
    /// The other repository that the text puts it in, as in `acme/relay ADR-6` or `platform:docs/adr/0006-x.md`.
    pub project: Option<String>,
    pub setting: Setting,
}

/// What a reference points at.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Referent {
    Id(Id),
    /// A record by its file's name, or by an id that is no number, such as `ADR-4c1f09ab`. It is in lower case.
    Name(String),
    /// A record by its path, which is given here from the root.
    Path(String),
    /// Any file or folder, or a glob. See [`Reference::paths`].
    Files,
}

/// What a reference stands in, where that bears on how it is judged or rewritten.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Text,
    /// Several numbers after one prefix, as in `ADR-0003/0005`.
    IdList,
    LinkLabel,
    /// A site's navigation, which may drop the number or the extension of a page.
    Navigation,
}

impl Reference {
    pub fn new(place: Place, referent: Referent) -> Reference {
        Reference { place, referent, project: None, setting: Setting::Text }
    }

    pub fn written(&self) -> &str {
        self.place.quoted()
    }

    /// Its file and its offset there.
    pub fn position(&self) -> (&str, usize) {
        (&self.place.path, self.place.span.start)
    }

    /// Where the number of an id stands, with any suffix.
    pub fn number_span(&self) -> Span {
        let start = Written::read(self.written()).map_or(0, |id| id.digits.start);
        self.place.span.start + start..self.place.span.end
    }

    /// Its file and the text of its line.
    pub fn line(&self) -> (&str, &str) {
        (&self.place.path, self.place.surroundings())
    }

    /// The text after it, for about the length of a sentence and within its paragraph.
    pub fn following(&self) -> &str {
        let (text, end) = (&self.place.text, self.place.span.end);
        let rest = &text[end..text.floor_char_boundary(end + MAX_SENTENCE_BYTES)];
        rest.split("\n\n").next().unwrap_or(rest)
    }

    /// Whether its line, or the rest of its sentence on the next line, has a word that starts like one of `stems`, which
    /// are in lower case.
    pub fn sentence_says(&self, stems: &[&str]) -> bool {
        let mut lines = self.following().split(". ").next().unwrap_or("").lines().map(str::trim);
        let own = lines.next().unwrap_or("");
        // A line that opens an item or a row is about something else, and so is what follows the next number.
        let wrapped = lines.next().filter(|next| !own.ends_with(['.', '|']) && !next.starts_with(['-', '|']));
        let wrapped = wrapped.and_then(|next| next.split(char::is_numeric).next());
        let words = [self.place.surroundings(), own, wrapped.unwrap_or("")].join(" ").to_lowercase();
        stems.iter().any(|stem| words.contains(stem))
    }
}

/// The citations in some files.
#[derive(Debug, Default)]
pub struct Scan {
    /// Citations that the change adds, or all of them where there is no before side.
    pub added: Vec<Reference>,
    /// Citations that were there before and are looked at all the same.
    pub standing: Vec<Reference>,
    pub scanned: usize,
    /// Binary and oversized files.
    pub skipped: usize,
}

/// Splits `now` into the references that are new and those that `earlier` had, perhaps in another file.
pub fn subtract(now: Vec<Reference>, earlier: &[Reference]) -> (Vec<Reference>, Vec<Reference>) {
    let mut matching = Matching::new(earlier, &now);
    matching.pair_by(|reference| (&reference.project, &reference.referent, reference.line()));
    matching.pair_by(|reference| (&reference.project, &reference.referent, reference.place.surroundings()));
    matching.pair_by(|reference| (&reference.project, &reference.referent, &reference.place.path));
    let mut is_old = matching.matched().into_iter();
    now.into_iter().partition(|_| is_old.next() == Some(false))
}
