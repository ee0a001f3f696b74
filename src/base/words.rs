//! Splits text into words, and compares words regardless of how they are typed.

use compact_str::CompactString;

use super::phrasing::{choices, excerpt};

/// The runs of letters and digits.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words that open with no digit, so that a date or a counter among them is passed over.
pub fn without_numbers(text: &str) -> impl Iterator<Item = &str> {
    split(text).filter(|word| !word.starts_with(char::is_numeric))
}

/// Lower-case letters and digits only, so that `Depends-On` equals `dependsOn`.
pub fn fold(text: &str) -> CompactString {
    let mut buffer = [0; 64];
    if !text.is_ascii() || text.len() > buffer.len() {
        let mut folded = String::with_capacity(text.len());
        for c in text.chars().filter(|c| c.is_alphanumeric()) {
            if c.is_ascii() { folded.push(c.to_ascii_lowercase()) } else { folded.extend(c.to_lowercase()) }
        }
        return folded.into();
    }
    // Keys and headings are short ASCII, and are folded by the dozen for each record.
    let mut length = 0;
    for byte in text.bytes() {
        buffer[length] = byte.to_ascii_lowercase();
        length += usize::from(byte.is_ascii_alphanumeric());
    }
    CompactString::new(str::from_utf8(&buffer[..length]).unwrap_or(""))
}

/// A title without case, punctuation and spacing. `C`, `C++` and `C#` stay apart.
pub fn title_key(title: &str) -> CompactString {
    if title.contains(['+', '#']) { fold(&title.replace("++", "pp").replace("C#", "csharp")) } else { fold(title) }
}

/// Lower-case words joined by hyphens, in any script.
pub fn slug(text: &str) -> String {
    let lower = text.to_lowercase().replace(['\'', '’'], "");
    // Scripts such as Devanagari and Thai spell words with marks that are not letters.
    let in_word = |c: char| {
        c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{970}'..='\u{e4e}')
    };
    lower.split(|c| !in_word(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

pub fn capitalise(word: &str) -> String {
    let mut chars = word.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// The rest of `text` after `prefix`, ignoring ASCII case.
pub fn strip_prefix_ignore_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether `word` is one edit or one swap away from `known`.
pub fn is_near_miss(word: &str, known: &str) -> bool {
    let (own, other) = (word.as_bytes(), known.as_bytes());
    // One edit leaves an end of all but the shortest words alone, which is quick to see.
    let shares_an_end = own.first() == other.first() || own.last() == other.last() || known.chars().nth(2).is_none();
    shares_an_end && own.len().abs_diff(other.len()) <= 2 && strsim::osa_distance(word, known) == 1
}

/// The candidate that `word` most likely misspells.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let scored = candidates.into_iter().map(|candidate| (strsim::osa_distance(&word, candidate), candidate));
    let (distance, candidate) = scored.min()?;
    (distance <= (candidate.len() / 2).max(2)).then_some(candidate)
}

/// What to write instead of `word`.
pub fn suggestion(word: &str, valid: &[&str]) -> String {
    match nearest(word, valid.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("write one of {}", choices(valid)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_work_in_any_script() {
        assert_eq!(slug("Don't use C++!"), "dont-use-c");
        assert_eq!(slug("Выбор базы"), "выбор-базы");
        assert_eq!(slug("कैश जोड़ें"), "कैश-जोड़ें");
    }
}
