//! Who plays whom, in an order that depends on nothing but the settings.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Tournament {
    /// Everyone plays everyone
    #[value(name = "roundrobin", alias = "round-robin")]
    RoundRobin,
    /// The first engine plays each of the others
    Gauntlet,
}

/// The share of one machine: every `count`th pair of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether the piece of work with this number, counted from 0, falls to this shard.
    pub fn includes(self, number: u64) -> bool {
        number % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count): (u64, u64) = (number.parse().ok()?, count.parse().ok()?);
            (1..=count).contains(&number).then(|| Self { index: number - 1, count })
        };
        parse().ok_or("a shard is K/N, with K from 1 to N")
    }
}

/// A game's place in the schedule. It is written `PAIR.GAME`, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(u64);

impl Slot {
    /// The two games of a pair, which is counted from 0.
    pub fn of_pair(pair: u64) -> [Self; 2] {
        [Self(2 * pair), Self(2 * pair + 1)]
    }

    pub fn pair(self) -> u64 {
        self.0 / 2
    }

    pub fn number(self) -> u64 {
        self.0
    }

    fn is_return_game(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn of(record: &crate::record::Record) -> Option<Self> {
        let (pair, game) = record.tags.get("Round")?.trim().split_once('.')?;
        let pair = pair.parse::<u64>().ok()?.checked_sub(1)?;
        let game = ["1", "2"].iter().position(|&known| known == game)?;
        Some(Self(pair.checked_mul(2)? + game as u64))
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.pair() + 1, self.0 % 2 + 1)
    }
}

/// In each round every pairing plays one opening twice. More games only add rounds at the end.
pub struct Schedule {
    pub(super) pairings: Vec<[usize; 2]>,
    games_each: u64,
    shard: Shard,
}

impl Schedule {
    pub fn new(players: usize, tournament: Tournament, games_each: u64, shard: Shard) -> Self {
        let hosts = if tournament == Tournament::Gauntlet { 1 } else { players };
        let pairings =
            (0..hosts).flat_map(|host| (host + 1..players).map(move |guest| [host, guest]));
        Self { pairings: pairings.collect(), games_each, shard }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + Send + '_ {
        let pairs = self.games_each.div_ceil(2) * self.pairings.len() as u64;
        let pairs = (self.shard.index..pairs).step_by(self.shard.count as usize);
        pairs.flat_map(Slot::of_pair).filter(|&slot| self.has(slot))
    }

    pub(super) fn has(&self, slot: Slot) -> bool {
        2 * self.round(slot) + u64::from(slot.is_return_game()) < self.games_each
            && self.shard.includes(slot.pair())
    }

    pub(super) fn is_sharded(&self) -> bool {
        self.shard != Shard::WHOLE
    }

    /// The schedule as it was with only its first players, before others joined.
    pub(super) fn of_first(&self, players: usize) -> Self {
        let pairings = self.pairings.iter().filter(|[_, guest]| *guest < players);
        Self { pairings: pairings.copied().collect(), ..*self }
    }

    /// The place here of the game that has `slot` in another schedule.
    pub(super) fn place_of(&self, slot: Slot, other: &Self) -> Option<Slot> {
        let [x, o] = other.seats(slot);
        let pairing = self.pairings.binary_search(&[x.min(o), x.max(o)]).ok()?;
        let pair = other.round(slot).checked_mul(self.pairings.len() as u64)? + pairing as u64;
        (pair < u64::MAX / 2).then(|| Slot::of_pair(pair)[usize::from(slot.is_return_game())])
    }

    pub(super) fn round(&self, slot: Slot) -> u64 {
        slot.pair() / self.pairings.len() as u64
    }

    /// The players of X and of O.
    pub(super) fn seats(&self, slot: Slot) -> [usize; 2] {
        let [host, guest] = self.pairings[(slot.pair() % self.pairings.len() as u64) as usize];
        if slot.is_return_game() {
            [guest, host]
        } else {
            [host, guest]
        }
    }
}
