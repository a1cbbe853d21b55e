//! What whole lines show of a text, which still holds where zeros have broken its tokens.

#[derive(Default)]
pub struct Outline {
    /// The latest line with a run of zero bytes, as a power cut leaves.
    pub zeros_line: Option<u64>,
    /// Whether any line so far has ended as a tag does.
    pub has_tags: bool,
    /// The line after the latest empty one.
    pub paragraph_line: u64,
}

impl Outline {
    pub fn add(&mut self, line: &str, number: u64) {
        let line = line.trim_end();
        self.has_tags |= line.ends_with("\"]");
        if line.is_empty() {
            self.paragraph_line = number + 1;
        } else if line.contains("\0\0") {
            self.zeros_line = Some(number);
        }
    }
}
