//! Reads the `{toctree}` fences of MyST, which list a Sphinx site's pages.

use crate::base::{span, text};
use crate::markup::rows::ContentsLine;

const OPENING: &str = "{toctree}";

/// The entries of every `toctree`. With `:glob:` the lines are patterns and the list keeps itself, so there are none.
pub fn entries(source: &str) -> Vec<ContentsLine> {
    let mut entries = Vec::new();
    for (at, _) in source.match_indices(OPENING) {
        let fence = source[..at].rsplit('\n').next().unwrap_or("");
        if !fence.starts_with("```") && !fence.starts_with(":::") {
            continue;
        }
        let mut is_in_options = false;
        for (start, line) in text::lines_from(source, at).skip(1).take_while(|(_, line)| !line.starts_with(fence)) {
            let whole = span::trim(source, start..start + line.len());
            match &source[whole.clone()] {
                ":glob:" | "glob: true" => return Vec::new(),
                "---" => is_in_options = !is_in_options,
                entry if entry.is_empty() || entry.starts_with(':') || is_in_options || entry == "self" => {}
                entry => {
                    let bracket = entry.strip_suffix('>').and_then(|titled| titled.rfind('<'));
                    let name = bracket.map_or(whole.clone(), |at| whole.start + at + 1..whole.end - 1);
                    entries.push(ContentsLine { span: whole, name });
                }
            }
        }
    }
    entries
}
