//! The networks inside the binary, and which of them the options ask for.

use std::sync::{Arc, OnceLock};

use super::options::Options;
use super::Level;
use crate::engine::network::{Network, NetworkFile};
use crate::game::Rules;

/// A network inside the binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// The strongest under `standard` rules. It is too large for a web page to download.
    #[cfg(not(target_family = "wasm"))]
    Large,
    /// For `standard` rules too, and small enough for the exported bot's file.
    Codingame,
    Classic,
    Tictacku,
}

impl BuiltIn {
    /// The strongest for `rules`. Those without a network of their own get that of `standard`.
    pub fn best_for(rules: Rules) -> Self {
        match rules {
            Rules::Classic => Self::Classic,
            Rules::Tictacku => Self::Tictacku,
            #[cfg(not(target_family = "wasm"))]
            Rules::Standard | Rules::Open => Self::Large,
            #[cfg(target_family = "wasm")]
            Rules::Standard | Rules::Open => Self::Codingame,
        }
    }

    pub fn file(self) -> NetworkFile {
        let bytes: &[u8] = match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Large => include_bytes!("../../networks/large.net"),
            Self::Codingame => include_bytes!("../../networks/standard.net"),
            Self::Classic => include_bytes!("../../networks/classic.net"),
            Self::Tictacku => include_bytes!("../../networks/tictacku.net"),
        };
        NetworkFile::from_bytes(bytes).expect("the tests play with every built-in network")
    }

    /// Unpacked once for the whole process.
    pub fn network(self) -> Arc<Network> {
        static UNPACKED: [OnceLock<Arc<Network>>; 4] = [const { OnceLock::new() }; _];
        let unpack = || Arc::new(Network::new(&self.file().weights));
        Arc::clone(UNPACKED[self as usize].get_or_init(unpack))
    }
}

/// The network that is to judge the leaves, or none if playouts are.
pub fn chosen(options: &Options) -> Option<Arc<Network>> {
    options.uses_network().then(|| for_rules(options, options.rules))
}

/// The user's network, or else the built-in one for `rules`.
pub fn for_rules(options: &Options, rules: Rules) -> Arc<Network> {
    // A weaker level is the same player on every platform.
    let is_level = options.level != Level::FULL && matches!(rules, Rules::Standard | Rules::Open);
    let built_in = if is_level { BuiltIn::Codingame } else { BuiltIn::best_for(rules) };
    options.network.clone().unwrap_or_else(|| built_in.network())
}
