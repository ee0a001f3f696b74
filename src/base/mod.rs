//! What every layer uses: spans, splices, paths, words and errors. It knows nothing of decision records.

mod decode;
mod error;
pub mod matching;
mod named_enum;
pub mod patch;
pub mod paths;
pub mod phrasing;
mod place;
mod rule_id;
pub mod span;
pub mod splice;
pub mod text;
pub mod words;

pub use decode::{Decoded, ForeignEncoding, decode, first_nul};
pub use error::{Error, Result};
pub(crate) use named_enum::named_enum;
pub use place::Place;
pub use rule_id::{ItemKind, Level, RuleId};
pub use span::{Bounds, Span, SpanSet};
pub use splice::{InsertOrder, Splice};
pub use text::Text;
