//! How a text's bytes stand for characters.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// UTF-8 by default. A byte-order mark overrules any choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// What should be UTF-8 already passes unchecked, so that its faults can be told apart later.
    pub fn decode(self, bytes: impl Read) -> impl BufRead {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(self.0).bom_override(true).utf8_passthru(true).strip_bom(true);
        BufReader::with_capacity(1 << 16, builder.build(bytes))
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or("name one such as windows-1251, latin1, shift_jis, gbk or utf-16le")?;
        Ok(Self(Some(encoding).filter(|&it| it != encoding_rs::UTF_8)))
    }
}
