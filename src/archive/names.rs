//! File names into text.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The one encoding of names that were written together. Some GBK names are valid UTF-8 by chance,
/// so no name is judged alone.
pub(super) fn encoding<'a>(names: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for name in names.filter(|name| !name.is_ascii()) {
        detector.feed(name, false);
        detector.feed(b"\n", false);
    }
    // A name is too short to tell the East Asian encodings apart, and GBK is the one that we meet.
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

pub(super) fn decode(name: &[u8], encoding: &'static Encoding) -> String {
    encoding.decode_without_bom_handling(name).0.into_owned()
}

/// The last part of a path, as text.
pub fn file_name(path: &Path) -> String {
    // `.` and `..` have a name only once they are resolved.
    let resolved = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(resolved.file_name()).unwrap_or(path.as_os_str()).as_bytes();
    decode(name, encoding([name].into_iter()))
}
