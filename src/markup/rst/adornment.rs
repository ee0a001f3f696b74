//! The lines of punctuation that make a title.

use super::lines::{RstLine, width};

/// A line this long adorns a title of any length.
const MIN_TOLERATED: usize = 3;

/// Levels have no fixed styles: each new style that a document uses is the next level down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Adornment {
    pub mark: char,
    pub has_overline: bool,
}

pub struct AdornedTitle<'a> {
    pub words: RstLine<'a>,
    pub style: Adornment,
}

impl Adornment {
    /// How many lines a title takes.
    pub fn height(self) -> usize {
        2 + usize::from(self.has_overline)
    }

    pub fn adorn(self, inline: &str) -> String {
        let rule = self.mark.to_string().repeat(width(inline).max(MIN_TOLERATED + 1));
        if self.has_overline { format!("{rule}\n{inline}\n{rule}") } else { format!("{inline}\n{rule}") }
    }
}

/// The punctuation mark that `text` is made of, if it is made of one.
pub fn mark_of(text: &str) -> Option<char> {
    let mark = text.bytes().next().filter(u8::is_ascii_punctuation)?;
    text.bytes().all(|byte| byte == mark).then_some(char::from(mark))
}

fn adorns(rule: &RstLine, words: &RstLine) -> Option<char> {
    let mark = mark_of(rule.text)?;
    let is_long_enough = rule.text.len() >= MIN_TOLERATED || rule.text.len() >= width(words.text);
    (rule.indent == 0 && is_long_enough && !words.is_blank() && mark_of(words.text).is_none()).then_some(mark)
}

/// The title that `lines` open with.
pub fn title<'a>(lines: &[RstLine<'a>]) -> Option<AdornedTitle<'a>> {
    if let [over, words, under, ..] = lines
        && let Some(mark) = adorns(over, words)
        && adorns(under, words) == Some(mark)
    {
        return Some(AdornedTitle { words: *words, style: Adornment { mark, has_overline: true } });
    }
    let [words, under, ..] = lines else { return None };
    Some(AdornedTitle { words: *words, style: Adornment { mark: adorns(under, words)?, has_overline: false } })
}
