//! The networks inside the binary, and which evaluator the options ask for.

use std::sync::{Arc, LazyLock};

use super::options::{EvaluatorKind, Options, SearchKind};
use crate::game::Rules;
use crate::network::{Network, NetworkFile};

/// The file of the network for `standard` rules.
pub static STANDARD_NETWORK: &[u8] = include_bytes!("../../networks/standard.net");

static STANDARD: LazyLock<Arc<Network>> = LazyLock::new(|| unpack(STANDARD_NETWORK));
static CLASSIC: LazyLock<Arc<Network>> =
    LazyLock::new(|| unpack(include_bytes!("../../networks/classic.net")));

fn unpack(bytes: &[u8]) -> Arc<Network> {
    let file = NetworkFile::from_bytes(bytes).expect("the tests play with every built-in network");
    Arc::new(Network::new(&file.weights))
}

/// The network that is to judge the leaves, or none if playouts are.
pub fn chosen(options: &Options) -> Option<&Arc<Network>> {
    if options.search != SearchKind::Mcts || options.evaluator == EvaluatorKind::Playouts {
        return None;
    }
    options.network.as_ref().or_else(|| match (options.rules, options.evaluator) {
        (Rules::Classic, _) => Some(&*CLASSIC),
        (Rules::Standard, _) | (_, EvaluatorKind::Network) => Some(&*STANDARD),
        (Rules::Open | Rules::Tictacku, _) => None,
    })
}
