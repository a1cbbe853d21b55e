//! The book inside the binary.

use std::sync::LazyLock;

use super::{Book, Findings};
use crate::game::Rules;

static STANDARD: LazyLock<Book> = LazyLock::new(|| {
    let findings = Findings::from_bytes(include_bytes!("../../../books/standard.book"));
    Book::new(findings.expect("the tests read the built-in book"))
});

impl Book {
    /// Only the standard rules have one. It is unpacked when first asked for.
    pub fn built_in(rules: Rules) -> Option<&'static Self> {
        (rules == Rules::Standard).then(|| &*STANDARD)
    }
}
