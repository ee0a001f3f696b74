//! Finds the id that a record gives itself, as opposed to those that it cites.

use crate::base::words;
use crate::document::Document;
use crate::document::id::{Written, is_year};
use crate::document::name::Name;
use crate::document::vocabulary::ID_LABELS;
use crate::document::vocabulary::writing::{INTRODUCTIONS, OTHER_ID_LABELS};
use crate::load::Side;
use crate::log::Record;
use crate::markup::BlockKind;
use crate::reference::number;

const NO_ID: &str = "it has no ADR-NNN id of its own; put one in its title, as in `ADR-007: Title`";
/// A longer number in an `id` field is a timestamp.
const MAX_BARE_DIGITS: usize = 5;

/// The id as the record's new title gives it, or why it has none.
pub fn own_id(side: &Side, record: &Record) -> Result<String, &'static str> {
    let id = match in_title_or_name(record) {
        Some(id) => id,
        None => unless_taken(side, record, stated(&record.document).ok_or(NO_ID)?)?,
    };
    if id.prefix.split('-').any(is_year) {
        return Err("its id holds a year, for which `ADR-NNN` has no place");
    }
    // An id that is cited as `0007` stays `0007`, and all of a log's have one width.
    let width = side.style(record.log).id_width().unwrap_or(id.digits.len()).max(3);
    let has_separator = id.end - id.digits.end > id.suffix.len();
    let suffix = if has_separator { format!("-{}", id.suffix.to_uppercase()) } else { id.suffix };
    Ok(format!("ADR-{:0width$}{suffix}", id.number))
}

/// A number without a prefix counts only in a document that reads as a record, since notes are numbered too.
fn in_title_or_name(record: &Record) -> Option<Written> {
    let document = &record.document;
    let claim = number::in_title(record);
    // The log's own reading of the name goes by a pattern, which takes the year of a date for a number.
    let name = Name::of(&record.path);
    let mut ids = claim.into_iter().chain(name.number());
    ids.find(|id| id.has_record_prefix() || is_bare_number(id) && document.reads_as_record()).cloned()
}

fn is_bare_number(id: &Written) -> bool {
    id.prefix.is_empty() && id.digits.len() <= MAX_BARE_DIGITS && !is_year(&id.number.to_string())
}

fn unless_taken(side: &Side, record: &Record, id: Written) -> Result<Written, &'static str> {
    let holders = side.holders(&id.id(&side.log_of(record).policy.prefix));
    if holders.iter().any(|&at| at != record.at && side.records[at].log == record.log) {
        return Err("the id that its text gives is another record's; put its own in its title");
    }
    Ok(id)
}

/// The id in a field such as `ID: ADR-7`, in a first paragraph that is only the id, or in "This is ADR-7."
fn stated(document: &Document) -> Option<Written> {
    for field in &document.fields {
        let key = field.key.as_str();
        if (ID_LABELS.contains(&key) || OTHER_ID_LABELS.contains(&key))
            && let Some(id) = whole_id(&field.text)
            && (id.has_record_prefix() || is_bare_number(&id))
        {
            return Some(id);
        }
    }
    let header_end = document.sections().next().map_or(usize::MAX, |(_, heading)| heading.span().start);
    for (at, block) in document.body.blocks.iter().enumerate() {
        if block.kind != BlockKind::Paragraph || block.quoted || block.depth > 0 {
            continue;
        }
        let text = document.shown_text(block);
        let opens_header = at == 0 && block.span().start < header_end;
        let alone = if opens_header { whole_id(&text) } else { None };
        if let Some(id) = alone.or_else(|| introduced(&text))
            && id.has_record_prefix()
        {
            return Some(id);
        }
    }
    None
}

fn whole_id(text: &str) -> Option<Written> {
    Written::read(text).filter(|id| id.end == text.len())
}

/// The id that a paragraph introduces. It must end its clause, which in "This is ADR-7's successor" it does not.
fn introduced(paragraph: &str) -> Option<Written> {
    INTRODUCTIONS.iter().find_map(|opening| {
        let rest = words::strip_prefix_ignore_case(paragraph, opening)?;
        Written::read(rest).filter(|id| id.end == rest.len() || rest[id.end..].starts_with(['.', ',', ':', ';', ')']))
    })
}
