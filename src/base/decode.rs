//! Turns a file's bytes into text.

use std::sync::Arc;

use encoding_rs::UTF_8;

use super::text::{BOM, Text};

/// How a file's bytes differ from UTF-8. Its text cannot be spliced back into it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ForeignEncoding {
    Utf16,
    /// Git stores it as UTF-8, and checks it out in the `working-tree-encoding` of `.gitattributes`.
    Declared,
    /// Each byte that is not UTF-8 reads as U+FFFD. The first of them is at this offset in the text.
    BadByte(usize),
}

#[derive(Debug)]
pub struct Decoded {
    /// The text, which for UTF-8 is exactly the file's bytes.
    pub text: Arc<Text>,
    pub foreign_encoding: Option<ForeignEncoding>,
}

impl From<String> for Decoded {
    fn from(text: String) -> Decoded {
        Decoded { text: Text::new(text), foreign_encoding: None }
    }
}

impl Decoded {
    pub fn is_binary(&self) -> bool {
        first_nul(self.text.as_bytes()).is_some()
    }

    /// Whether the file is text in UTF-8, so that it can be edited without changing any other byte.
    pub fn is_editable(&self) -> bool {
        self.foreign_encoding.is_none() && !self.is_binary()
    }
}

/// The offset of the first NUL byte. Git takes a file that has one for binary, and so do we.
pub fn first_nul(bytes: &[u8]) -> Option<usize> {
    memchr::memchr(0, bytes)
}

/// Reads UTF-8, or UTF-16 that opens with a BOM.
pub fn decode(bytes: Vec<u8>) -> Decoded {
    let invalid = match String::from_utf8(bytes) {
        Ok(text) => return text.into(),
        Err(invalid) => invalid,
    };
    // This call follows a BOM to its encoding, and drops it.
    let (text, encoding, _) = UTF_8.decode(invalid.as_bytes());
    let foreign = if encoding == UTF_8 {
        let dropped_bom = if invalid.as_bytes().starts_with(BOM.as_bytes()) { BOM.len() } else { 0 };
        ForeignEncoding::BadByte(invalid.utf8_error().valid_up_to() - dropped_bom)
    } else {
        ForeignEncoding::Utf16
    };
    Decoded { text: Text::new(text), foreign_encoding: Some(foreign) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_byte_spoils_one_character() {
        for bom in ["", BOM] {
            let decoded = decode([bom.as_bytes(), "Größe ".as_bytes(), b"\x92!"].concat());
            assert_eq!(&**decoded.text, "Größe \u{fffd}!");
            assert_eq!(decoded.foreign_encoding, Some(ForeignEncoding::BadByte("Größe ".len())));
        }
    }

    #[test]
    fn utf8_keeps_every_byte() {
        let text = format!("{BOM}a\r\nb\r");
        let decoded = decode(text.clone().into_bytes());
        assert_eq!((&**decoded.text, decoded.foreign_encoding), (text.as_str(), None));
    }
}
