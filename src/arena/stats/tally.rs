//! Running totals over records, in memory that does not grow with their number.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::Serialize;

use super::elo::Results;
use crate::arena::annotation::reply_seconds;
use crate::arena::fault::FaultKind;
use crate::arena::schedule::Slot;
use crate::game::{Outcome, Player, Position};
use crate::record::Record;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Faults {
    pub time: u64,
    pub illegal: u64,
    pub crash: u64,
    pub flood: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entrant {
    pub name: String,
    /// Its place on the command line of the match, where that is known.
    pub seat: Option<usize>,
    pub faults: Faults,
    /// In seconds. First replies stand apart, since a CodinGame bot has more time for them.
    pub slowest_first: Option<f64>,
    pub slowest_later: Option<f64>,
}

/// What the two games of a pair have in common.
#[derive(PartialEq, Eq, Hash)]
enum Bond {
    /// The match and the pair's number in it.
    Scheduled(String, u64),
    /// For other programs' records, the starting position.
    Start(Position),
}

#[derive(Default)]
pub struct Tally {
    pub(super) entrants: Vec<Entrant>,
    by_name: HashMap<String, usize>,
    /// By the two entrants, as the lower one sees them.
    pub(super) pairings: BTreeMap<[usize; 2], Results>,
    /// X's losses, draws and wins.
    pub(super) by_colour: [u64; 3],
    /// Games that await their return game: X's half points, by the entrants as X and O.
    waiting: HashMap<([usize; 2], Bond), VecDeque<usize>>,
}

impl Tally {
    /// Starts with these players, in this order.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut tally = Self::default();
        for (seat, name) in names.into_iter().enumerate() {
            tally.enter(name, Some(seat + 1));
        }
        tally
    }

    /// Counts a game, if it is finished.
    pub fn add(&mut self, record: &Record) {
        let Some(outcome) = record.result else { return };
        let players = self.enter_players(record);
        let halves = (outcome.value_for(Player::X) + 1) as usize;
        self.by_colour[halves] += 1;
        self.add_result(players, halves, bond(record));

        if let (Some(kind), Outcome::Win(winner)) = (FaultKind::of(record), outcome) {
            let faults = &mut self.entrants[players[(!winner).index()]].faults;
            *match kind {
                FaultKind::Time => &mut faults.time,
                FaultKind::Illegal => &mut faults.illegal,
                FaultKind::Crash => &mut faults.crash,
                FaultKind::Flood => &mut faults.flood,
            } += 1;
        }
        for side in Player::BOTH {
            let first = if record.game.start().side_to_move() == side { 1 } else { 2 };
            let comments = record.comments.iter().skip(first).step_by(2);
            let mut times = comments.filter_map(|comment| reply_seconds(comment));
            let entrant = &mut self.entrants[players[side.index()]];
            entrant.slowest_first =
                times.next().into_iter().chain(entrant.slowest_first).reduce(f64::max);
            entrant.slowest_later = times.chain(entrant.slowest_later).reduce(f64::max);
        }
    }

    fn enter_players(&mut self, record: &Record) -> [usize; 2] {
        let mut seats = record.tags.get("Seats").unwrap_or_default().split_whitespace();
        let is_self_play = record.name(Player::X) == record.name(Player::O);
        Player::BOTH.map(|side| {
            let seat = seats.next().and_then(|seat| seat.parse().ok());
            match record.name(side) {
                Some(name) if is_self_play => self.enter(&format!("{name} ({side})"), seat),
                Some(name) => self.enter(name, seat),
                None => self.enter(&format!("({side})"), seat),
            }
        })
    }

    fn enter(&mut self, name: &str, seat: Option<usize>) -> usize {
        if let Some(&index) = self.by_name.get(name) {
            return index;
        }
        self.by_name.insert(name.into(), self.entrants.len());
        self.entrants.push(Entrant { name: name.into(), seat, ..Entrant::default() });
        self.entrants.len() - 1
    }

    fn add_result(&mut self, [x, o]: [usize; 2], halves: usize, bond: Bond) {
        let results = self.pairings.entry([x.min(o), x.max(o)]).or_default();
        let mut seen_by_x = if x < o { *results } else { results.reversed() };
        seen_by_x.games[halves] += 1;
        match self.waiting.entry(([o, x], bond)) {
            Entry::Occupied(mut earlier) => {
                let as_o = 2 - earlier.get_mut().pop_front().expect("no queue is left empty");
                if earlier.get().is_empty() {
                    earlier.remove();
                }
                seen_by_x.unpaired[as_o] -= 1;
                seen_by_x.pairs[as_o + halves] += 1;
            }
            Entry::Vacant(none) => {
                let (_, bond) = none.into_key();
                self.waiting.entry(([x, o], bond)).or_default().push_back(halves);
                seen_by_x.unpaired[halves] += 1;
            }
        }
        *results = if x < o { seen_by_x } else { seen_by_x.reversed() };
    }
}

fn bond(record: &Record) -> Bond {
    match (record.tags.get("Match"), Slot::of(record)) {
        (Some(id), Some(slot)) => Bond::Scheduled(id.into(), slot.pair()),
        _ => Bond::Start(*record.game.start()),
    }
}
