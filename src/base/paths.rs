//! Arithmetic on repository paths, which are relative to the root and use `/`. The root is `""`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Span;

pub fn parent(path: &str) -> &str {
    &path[..last_slash(path).unwrap_or(0)]
}

pub fn file_name(path: &str) -> &str {
    &path[last_slash(path).map_or(0, |at| at + 1)..]
}

fn last_slash(path: &str) -> Option<usize> {
    memchr::memrchr(b'/', path.as_bytes())
}

pub fn extension(path: &str) -> &str {
    let tail = path.bytes().rposition(|byte| byte == b'.' || byte == b'/');
    tail.filter(|&at| path.as_bytes()[at] == b'.').map_or("", |at| &path[at + 1..])
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn join(dir: &str, name: &str) -> String {
    match (dir, name) {
        ("", only) | (only, "") => only.to_owned(),
        _ => [dir, "/", name].concat(),
    }
}

/// The folders above `path`, nearest first, ending with the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    upwards(path).skip(1)
}

/// The characters that make a path a glob.
pub const WILDCARDS: [char; 3] = ['*', '?', '{'];

/// Whether a path that stands in running text, percent-encoded or not, goes on with `c`.
pub fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || "-_./+%".contains(c)
}

/// Whether a word has the form of a path. `billing` is a word, `/billing` a route, `//host/billing` the end of a URL,
/// and `*.rs` a kind of file.
pub fn is_path(word: &str) -> bool {
    let inner = word.strip_prefix('/').unwrap_or(word);
    let has_form = inner.contains('/') || inner.contains('.') && !inner.contains(WILDCARDS);
    has_form && !inner.starts_with('/') && inner.contains(char::is_alphanumeric)
}

/// The runs of characters in `text` that could be a path or a part of one.
pub fn words(text: &str) -> impl Iterator<Item = Span> {
    text.split(|c| !is_in_path(c)).filter(|word| !word.is_empty()).map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// What a path that is `written` in `file` means from the root and from the file's folder, the likelier first.
pub fn meanings(file: &str, written: &str) -> impl Iterator<Item = String> {
    let mut bases = vec!["", parent(file)];
    if written.starts_with('/') || parent(file).is_empty() {
        bases.pop();
    } else if written.starts_with("./") || written.starts_with("../") {
        bases.reverse();
    }
    bases.into_iter().filter_map(|base| resolve(base, written))
}

/// `path` itself, and then its [`ancestors`].
pub fn upwards(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

/// The part of `path` below `dir`, if it is `dir` or lies in it.
pub fn below<'a>(path: &'a str, dir: &str) -> Option<&'a str> {
    match path.strip_prefix(dir)? {
        rest if dir.is_empty() || rest.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}

pub fn is_within(path: &str, dir: &str) -> bool {
    below(path, dir).is_some()
}

/// Whether `tail` is the last parts of `path`, or all of it.
pub fn ends_with(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with('/'))
}

/// Follows `relative` from `dir`. `None` if it climbs out of the repository.
pub fn resolve(dir: &str, relative: &str) -> Option<String> {
    let mut path = String::with_capacity(dir.len() + relative.len() + 1);
    path.push_str(dir);
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(parent(&path).len()),
            _ if path.is_empty() => path.push_str(part),
            _ => path.extend(["/", part]),
        }
    }
    Some(path)
}

/// The shortest way from `dir` to `target`.
pub fn relative(dir: &str, target: &str) -> String {
    let mut way = String::new();
    for base in upwards(dir) {
        if let Some(rest) = below(target, base) {
            way.push_str(rest);
            break;
        }
        way.push_str("../");
    }
    if way.is_empty() { ".".to_owned() } else { way.trim_end_matches('/').to_owned() }
}

/// `path` with nothing left that could mean something in a URL or to any markup around it.
pub fn as_uri(path: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    utf8_percent_encode(path, RESERVED).to_string()
}

/// A path as a Markdown link's destination. Letters of every script stay readable.
pub fn encode(path: &str) -> String {
    let mut encoded = String::with_capacity(path.len());
    for c in path.chars() {
        let breaks_a_link = c.is_ascii_control() || " #%()<>?|\"\\".contains(c);
        if breaks_a_link { encoded += &format!("%{:02X}", u32::from(c)) } else { encoded.push(c) }
    }
    encoded
}

/// The destination of a link from the file `from` to `target`.
pub fn link(from: &str, target: &str) -> String {
    encode(&relative(parent(from), target))
}

/// A folder as a person would type it.
pub fn display(dir: &str) -> &str {
    if dir.is_empty() { "." } else { dir }
}

/// A path as one word of a shell command. It adds no backslash, which SARIF would double.
pub fn shell_word(path: &str) -> String {
    if path.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c)) {
        return path.to_owned();
    }
    format!("'{}'", path.replace('\'', r#"'"'"'"#))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_and_resolve_are_inverses() {
        for (dir, target, way) in
            [("a/b", "a/c/d.md", "../c/d.md"), ("", "a.md", "a.md"), ("a/b", "a", ".."), ("ab", "a/x", "../a/x")]
        {
            assert_eq!(relative(dir, target), way);
            assert_eq!(resolve(dir, way).as_deref(), Some(target));
        }
        assert_eq!(resolve("a", "../../x"), None);
    }
}
