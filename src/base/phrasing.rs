//! Fits text, counts and lists into a message.

use super::text::head;

/// The text with each run of white space made one space.
pub fn one_line(text: &str) -> String {
    joined_on_one_line([text])
}

/// The words of `texts`, with one space between each two.
pub fn joined_on_one_line<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    texts.into_iter().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Someone's text made fit for a message: one line, and short.
pub fn excerpt(text: &str) -> String {
    const WIDTH: usize = 100;
    let line = printable(&one_line(head(text, WIDTH * 8)));
    match line.char_indices().nth(WIDTH) {
        Some((at, _)) => format!("{}…", &line[..at]),
        None => line,
    }
}

/// `text`, cut after a word if it has more than `max_chars` characters.
pub fn shortened(text: &str, max_chars: usize) -> String {
    let Some((limit, _)) = text.char_indices().nth(max_chars) else { return text.to_owned() };
    format!("{}…", &text[..text[..limit].rfind(' ').unwrap_or(limit)])
}

/// Replaces characters that could drive a terminal or reorder what it shows.
pub fn printable(text: &str) -> String {
    let hidden = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if hidden(c) { '\u{fffd}' } else { c }).collect()
}

/// A run of `mark` that is longer than any in `text`, so that the text cannot close it.
pub fn fence(mark: char, text: &str) -> String {
    let longest = text.split(|c| c != mark).map(|run| run.chars().count()).max().unwrap_or(0);
    mark.to_string().repeat(longest + 1)
}

/// `1 record`, `2 records`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `` `a`, `b` or `c` ``.
pub fn choices<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut quoted: Vec<String> = items.into_iter().map(|item| format!("`{}`", item.as_ref())).collect();
    match quoted.pop() {
        Some(last) if !quoted.is_empty() => format!("{} or {last}", quoted.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The first `max` of `names`, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>], max: usize) -> String {
    let named = names.iter().take(max).map(AsRef::as_ref).collect::<Vec<&str>>().join(", ");
    if names.len() > max { format!("{named} and {} more", names.len() - max) } else { named }
}

/// Tells of the files that a partial clone could not fetch, if there are any.
pub fn skipped_files(paths: &[String]) -> Option<String> {
    const MAX_NAMED: usize = 5;
    let (files, named) = (count(paths.len(), "file"), some_of(paths, MAX_NAMED));
    (!paths.is_empty()).then(|| format!("skipped {files} that this partial clone could not fetch: {named}"))
}
