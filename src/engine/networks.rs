//! The networks inside the binary, and which of them the options ask for.

use std::io;
use std::sync::{Arc, OnceLock};

use super::memory::ensure_room;
use super::options::Options;
use super::Level;
use crate::engine::network::{Network, NetworkFile, Weights};
use crate::game::Rules;

/// A network inside the binary. The large ones are too large for a web page to download.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// For `standard` rules, and small enough for the exported bot's file.
    Codingame,
    Classic,
    Tictacku,
    #[cfg(not(target_family = "wasm"))]
    Large,
    #[cfg(not(target_family = "wasm"))]
    LargeClassic,
}

impl BuiltIn {
    /// The strongest for `rules`. Those without a network of their own get that of `standard`.
    pub fn best_for(rules: Rules) -> Self {
        match Self::small_for(rules) {
            #[cfg(not(target_family = "wasm"))]
            Self::Codingame => Self::Large,
            #[cfg(not(target_family = "wasm"))]
            Self::Classic => Self::LargeClassic,
            small => small,
        }
    }

    fn small_for(rules: Rules) -> Self {
        match rules {
            Rules::Standard | Rules::Open => Self::Codingame,
            Rules::Classic => Self::Classic,
            Rules::Tictacku => Self::Tictacku,
        }
    }

    pub fn file(self) -> NetworkFile {
        let bytes: &[u8] = match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Large => include_bytes!("../../networks/large.net"),
            #[cfg(not(target_family = "wasm"))]
            Self::LargeClassic => include_bytes!("../../networks/large-classic.net"),
            Self::Codingame => include_bytes!("../../networks/standard.net"),
            Self::Classic => include_bytes!("../../networks/classic.net"),
            Self::Tictacku => include_bytes!("../../networks/tictacku.net"),
        };
        NetworkFile::from_bytes(bytes).expect("the tests play with every built-in network")
    }

    /// Unpacked once for the whole process.
    pub fn network(self) -> Arc<Network> {
        Arc::clone(self.unpacked().get_or_init(|| Arc::new(Network::new(&self.file().weights))))
    }

    fn unpacked(self) -> &'static OnceLock<Arc<Network>> {
        static UNPACKED: [OnceLock<Arc<Network>>; 5] = [const { OnceLock::new() }; _];
        &UNPACKED[self as usize]
    }

    /// A weaker level is the same player on every platform, so it has a network that all have.
    fn for_level(level: Level, rules: Rules) -> Self {
        if level == Level::FULL {
            Self::best_for(rules)
        } else {
            Self::small_for(rules)
        }
    }
}

/// Readies weights for inference, unless the system lacks the memory.
pub fn unpack(weights: &Weights) -> io::Result<Arc<Network>> {
    ensure_room("the network's table", weights.shape.table_bytes())?;
    Ok(Arc::new(Network::new(weights)))
}

/// As `unpack`, unless `cache` has the network already.
pub fn unpack_once(
    cache: &OnceLock<Arc<Network>>,
    weights: impl FnOnce() -> Weights,
) -> io::Result<Arc<Network>> {
    if let Some(network) = cache.get() {
        return Ok(Arc::clone(network));
    }
    let network = unpack(&weights())?;
    Ok(Arc::clone(cache.get_or_init(|| network)))
}

/// Unpacks the built-in network that the options need, so that a lack of memory is an error now and
/// no crash later.
pub fn unpack_chosen(options: &Options) -> io::Result<()> {
    let built_in = BuiltIn::for_level(options.level, options.rules);
    if options.uses_network() && options.network.is_none() {
        unpack_once(built_in.unpacked(), || built_in.file().weights)?;
    }
    Ok(())
}

/// The network that is to judge the leaves, or none if playouts are.
pub fn chosen(options: &Options) -> Option<Arc<Network>> {
    options.uses_network().then(|| for_rules(options, options.rules))
}

/// The user's network, or else the built-in one for `rules`.
pub fn for_rules(options: &Options, rules: Rules) -> Arc<Network> {
    options.network.clone().unwrap_or_else(|| BuiltIn::for_level(options.level, rules).network())
}
