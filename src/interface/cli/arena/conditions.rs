//! The flags of `match` and `tune` that say how games are played.

use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;

use super::opening_flags::OpeningFlags;
use crate::arena::{parse_seconds, Limit, Plan, PlayerSpec, Schedule, Setting};
use crate::game::Rules;

#[derive(clap::Args)]
pub struct Conditions {
    /// A clock, in seconds: [MOVES/]TIME[+INCREMENT]
    #[arg(long, group = "limit", value_parser = Limit::parse_clock)]
    tc: Option<Limit>,
    /// Time for each move [default: 100]
    #[arg(long, group = "limit", value_name = "MS", value_parser = Limit::parse_move_time)]
    movetime: Option<Limit>,
    /// Nodes for each move
    #[arg(long, group = "limit", value_name = "N", value_parser = Limit::parse_nodes)]
    nodes: Option<Limit>,
    /// How far past its time a move is still taken
    #[arg(long, alias = "timemargin", value_name = "MS", default_value_t = 50)]
    margin: u32,
    /// standard, classic, open or tictacku
    #[arg(long, default_value_t)]
    rules: Rules,
    #[command(flatten)]
    pub openings: OpeningFlags,
    /// Chooses the openings
    #[arg(long, alias = "srand", value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// How long an engine may take to get ready [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    startup_timeout: Option<Duration>,
    /// How long a move under a node limit may take [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    node_timeout: Option<Duration>,
}

impl Conditions {
    /// `engines` has each player's own settings, and `each` those of all.
    pub fn plan(
        &self,
        each: &[Setting],
        engines: &[Vec<Setting>],
        schedule: Schedule,
    ) -> anyhow::Result<Plan> {
        let mut common = vec![Setting::Margin(Duration::from_millis(self.margin.into()))];
        common.extend(self.tc.or(self.movetime).or(self.nodes).map(Setting::Limit));
        common.extend_from_slice(each);
        let players = engines.iter().map(|own| PlayerSpec::new(&common, own));
        let players = players.collect::<anyhow::Result<Vec<_>>>()?;
        for (name, value) in players.iter().flat_map(|player| &player.options) {
            let named = value.parse().ok().filter(|_| name.eq_ignore_ascii_case("Rules"));
            let agrees = named.is_none_or(|rules: Rules| rules == self.rules);
            ensure!(agrees, "the games are judged by {} rules: give --rules {value}", self.rules);
        }

        let openings = self.openings.load(self.rules, self.seed)?;
        let mut plan = Plan::new(players, schedule, self.rules, openings, self.seed)?;
        plan.startup_timeout = self.startup_timeout.unwrap_or(plan.startup_timeout);
        plan.node_timeout = self.node_timeout.unwrap_or(plan.node_timeout);
        Ok(plan)
    }
}
