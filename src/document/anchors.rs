//! The places in a document that a link's `#fragment` can name.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{Document, Heading};
use crate::markup::Body;
use crate::markup::links::SiteBuilder;

/// How many headings [`Document::has_early_heading`] tries.
const MAX_GLANCED: usize = 16;

impl Document {
    /// The anchors that it has wherever it is shown.
    pub fn anchors(&self) -> HashSet<String> {
        self.with_headings(|headings| self.syntax().anchors(&self.body, headings))
    }

    /// The anchor that its title gives it.
    pub fn title_anchor(&self) -> Option<String> {
        let title = self.as_shown(&self.headings[self.title.as_ref()?.heading?]);
        self.syntax().anchors(&Body::default(), &[&title]).into_iter().min()
    }

    /// Whether it has every anchor of `earlier`. Most edits leave the headings alone, and then none is worked out.
    pub fn has_anchors_of(&self, earlier: &Document) -> bool {
        let has_same_headings = self.with_headings(|now| earlier.with_headings(|then| now == then));
        (has_same_headings && self.body.anchors == earlier.body.anchors) || earlier.anchors().is_subset(&self.anchors())
    }

    /// The further anchors that it has as a page of a site.
    pub fn anchors_in_site(&self, builder: SiteBuilder) -> HashSet<String> {
        self.with_headings(|headings| self.syntax().anchors_in_site(builder, &self.text, &self.body, headings))
    }

    /// Most links name a plain heading of a short record, which needs no table of anchors.
    pub fn has_early_heading(&self, fragment: &str) -> bool {
        let names = |heading: &str| heading.len() == fragment.len() && self.syntax().plainly_names(fragment, heading);
        let mut early = self.headings.iter().take(MAX_GLANCED);
        early.any(|heading| names(&heading.text) && self.as_shown(heading) == heading.text.as_str())
    }

    fn with_headings<T>(&self, use_them: impl FnOnce(&[&str]) -> T) -> T {
        let shown: Vec<Cow<str>> = self.headings.iter().map(|heading| self.as_shown(heading)).collect();
        use_them(&shown.iter().map(|text| &**text).collect::<Vec<_>>())
    }

    fn as_shown<'a>(&self, heading: &'a Heading) -> Cow<'a, str> {
        self.syntax().heading_as_shown(&self.text[heading.span()], &heading.text)
    }
}
