//! Self-contained pages. All markup is made here and escaped here; the index's script only arranges it.

mod checked;
mod data;
mod feedback;
mod fragment;
mod index;
mod overview;
mod svg;

use std::fmt::{self, Write};

use askama::filters::{Escaper as _, Html};

pub use checked::checked;
pub use feedback::feedback;
pub use index::index;

use crate::text::escape;

const STYLE: &str = include_str!("page.css");

/// What the templates escape with: markup is disarmed, and invisible characters are spelt out.
#[derive(Clone, Copy)]
pub struct Escaper;

impl askama::filters::Escaper for Escaper {
    fn write_escaped_str<W: Write>(&self, page: W, text: &str) -> fmt::Result {
        Html.write_escaped_str(page, &escape(text))
    }
}

/// Anyone's text, displayed as markup that shows it.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Escaper.write_escaped_str(f, self.0)
    }
}
