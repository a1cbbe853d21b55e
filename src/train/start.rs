//! Where training starts: from random weights, or from a network.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::optimiser::Optimiser;
use crate::engine::network::{NetworkFile, Shape};
use crate::engine::BuiltIn;
use crate::game::Rules;
use crate::support::random::Random;

/// A file does not say how well its network was trained. Too high a guess at its experience only
/// slows training, and too low a one ruins the network.
pub const TRAINED_EXPERIENCE: u64 = 1_000_000_000;
/// A network for other rules has much to learn.
const FOREIGN_EXPERIENCE: u64 = 30_000_000;

/// How many positions of these `rules` a network is taken to have learnt from.
pub fn experience_of(network: &NetworkFile, rules: Rules) -> u64 {
    if rules == network.rules {
        TRAINED_EXPERIENCE
    } else {
        FOREIGN_EXPERIENCE
    }
}

/// A network that the user names.
#[derive(Clone, Debug)]
pub enum Source {
    BuiltIn,
    File(PathBuf),
}

impl Source {
    /// `rules` choose among the built-in networks.
    pub fn read(&self, rules: Option<Rules>) -> Result<NetworkFile> {
        match self {
            Self::BuiltIn => Ok(BuiltIn::best_for(rules.unwrap_or_default()).file()),
            Self::File(path) => NetworkFile::read(path),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn => None,
            Self::File(path) => Some(path),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Start {
    /// Of this shape, or else of the usual one.
    Random(Option<Shape>),
    Network(Source),
}

/// A `Start`, ready to train.
pub struct Learner {
    pub rules: Rules,
    pub optimiser: Optimiser,
    /// How many positions it is taken to have learnt from.
    pub experience: u64,
}

impl Start {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Random(_) => None,
            Self::Network(source) => source.path(),
        }
    }

    /// Without `rules`, it trains for those of the network, or else for the default ones.
    pub(super) fn learner(&self, rules: Option<Rules>, random: &mut Random) -> Result<Learner> {
        Ok(match self {
            Self::Random(shape) => Learner {
                rules: rules.unwrap_or_default(),
                optimiser: Optimiser::random(shape.unwrap_or(Shape::FIRST), random),
                experience: 0,
            },
            Self::Network(source) => {
                let network = source.read(rules)?;
                let rules = rules.unwrap_or(network.rules);
                Learner {
                    rules,
                    optimiser: Optimiser::from_weights(&network.weights),
                    experience: experience_of(&network, rules),
                }
            }
        })
    }
}
