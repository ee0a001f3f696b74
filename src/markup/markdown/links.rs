//! Markdown's links.

use super::Markdown;
use crate::markup::Links;

impl Links for Markdown {}
