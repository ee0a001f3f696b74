//! A heading, whose wording is shared by all the records that have it.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;

use super::vocabulary::{self, Dialect, Topic};
use crate::base::{Bounds, Span};
use crate::markup::Headline;

const MAX_SHARED: usize = 512;

#[derive(Debug, Clone)]
pub struct Heading {
    pub level: u8,
    bounds: Bounds,
    wording: Arc<HeadingText>,
}

#[derive(Debug, Clone)]
pub struct HeadingText {
    pub text: CompactString,
    /// See [`vocabulary::section_key`].
    pub key: CompactString,
    pub topic: Option<Topic>,
    /// The key of `Status` in `Status: Accepted`, and otherwise the key. For a team's own label, its field's.
    pub label: CompactString,
    pub heads_metadata: bool,
    /// Whether it may head a field that stands among the content: a status, a date or a successor.
    pub may_head_a_field: bool,
}

impl Heading {
    pub fn new(headline: &Headline, dialect: &Dialect) -> Heading {
        let Headline { level, span, text, .. } = headline;
        let mut wording = if *level == 1 { Arc::new(HeadingText::new(text)) } else { HeadingText::shared(text) };
        if let Some(field) = dialect.field(&wording.label) {
            let own = Arc::make_mut(&mut wording);
            own.label = field.into();
            own.heads_metadata = true;
            own.may_head_a_field = true;
        }
        Heading { level: *level, bounds: span.clone().into(), wording }
    }

    /// The heading with its `#` marks or underline, without its line end.
    pub fn span(&self) -> Span {
        self.bounds.into()
    }
}

impl Deref for Heading {
    type Target = HeadingText;

    fn deref(&self) -> &HeadingText {
        &self.wording
    }
}

impl HeadingText {
    fn new(text: &str) -> HeadingText {
        let text = CompactString::from(text.replace('\n', " "));
        let key = vocabulary::section_key(&text);
        let label = vocabulary::inline_value(&text).map(|(end, _)| vocabulary::section_key(&text[..end]));
        let of_key = vocabulary::meaning(&key);
        let of_label = label.as_deref().map_or(of_key, vocabulary::meaning);
        HeadingText {
            topic: of_key.topic,
            may_head_a_field: of_key.is_label() || of_label.is_label(),
            heads_metadata: of_label.is_header_section(),
            label: label.unwrap_or_else(|| key.clone()),
            text,
            key,
        }
    }

    /// A log repeats a dozen section names, so each is worked out and stored once for each thread.
    fn shared(text: &str) -> Arc<HeadingText> {
        thread_local!(static SEEN: RefCell<HashMap<CompactString, Arc<HeadingText>>> = RefCell::default());
        SEEN.with_borrow_mut(|seen| {
            if let Some(wording) = seen.get(text) {
                return Arc::clone(wording);
            }
            if seen.len() >= MAX_SHARED {
                seen.clear();
            }
            Arc::clone(seen.entry(text.into()).or_insert(Arc::new(HeadingText::new(text))))
        })
    }
}
