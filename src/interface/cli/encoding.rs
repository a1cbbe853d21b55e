//! The flag of every command that reads users' text.

use crate::record::Encoding;

#[derive(clap::Args)]
pub struct EncodingFlag {
    /// The encoding of the files that are read, such as windows-1251 [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl EncodingFlag {
    pub fn get(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}
