//! The networks inside the binary, and which evaluator the options ask for.

use std::sync::{Arc, LazyLock};

use super::options::Options;
use crate::game::Rules;
use crate::network::{Network, NetworkFile};

/// What a network inside the binary is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// Play under these rules. Those without a network of their own get the standard one.
    Rules(Rules),
    /// The exported bot, whose file has room for only so many weights.
    Codingame,
}

impl BuiltIn {
    pub fn file(self) -> NetworkFile {
        let bytes: &[u8] = match self {
            Self::Rules(Rules::Classic) => include_bytes!("../../networks/classic.net"),
            Self::Rules(Rules::Tictacku) => include_bytes!("../../networks/tictacku.net"),
            Self::Rules(_) | Self::Codingame => include_bytes!("../../networks/standard.net"),
        };
        NetworkFile::from_bytes(bytes).expect("the tests play with every built-in network")
    }
}

static STANDARD: LazyLock<Arc<Network>> = LazyLock::new(|| unpack(Rules::Standard));
static CLASSIC: LazyLock<Arc<Network>> = LazyLock::new(|| unpack(Rules::Classic));
static TICTACKU: LazyLock<Arc<Network>> = LazyLock::new(|| unpack(Rules::Tictacku));

fn unpack(rules: Rules) -> Arc<Network> {
    Arc::new(Network::new(&BuiltIn::Rules(rules).file().weights))
}

/// The network that is to judge the leaves, or none if playouts are.
pub fn chosen(options: &Options) -> Option<Arc<Network>> {
    options.uses_network().then(|| for_rules(options, options.rules))
}

/// The user's network, or else the built-in one for `rules`.
pub fn for_rules(options: &Options, rules: Rules) -> Arc<Network> {
    Arc::clone(options.network.as_ref().unwrap_or_else(|| match rules {
        Rules::Classic => &CLASSIC,
        Rules::Tictacku => &TICTACKU,
        Rules::Standard | Rules::Open => &STANDARD,
    }))
}
