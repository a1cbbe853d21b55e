//! Who is who in a set of records. A player is a program with its settings, not a name.

use std::collections::HashMap;
use std::str::FromStr;

use anyhow::bail;

use super::likeness::hash;
use crate::arena::tags::{fingerprint, has_default_name, side_tag};
use crate::game::Player;
use crate::record::Record;

/// So many digits of a fingerprint follow a name that several players have.
const MARK_DIGITS: usize = 6;

/// What records say of a player. Other programs' say only its name, and our first ones have no fingerprint.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Identity {
    pub name: String,
    pub fingerprint: Option<String>,
    /// Its words for `--engine`, without the margin, which is the runner's leniency.
    pub settings: Option<String>,
    has_default_name: bool,
}

impl Identity {
    fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn of(record: &Record, side: Player) -> Self {
        let name = match record.name(side) {
            Some(name) if record.name(!side) == Some(name) => format!("{name} ({side})"),
            Some(name) => name.into(),
            None => format!("({side})"),
        };
        // Only our own records give these tags our meaning.
        let settings = record.tags.get(&side_tag(side, "Engine")).and_then(|words| {
            let (settings, _) = words.rsplit_once(" margin=")?;
            Some(settings.to_owned())
        });
        let has_default_name = has_default_name(record, side);
        Self { name, fingerprint: fingerprint(record, side), settings, has_default_name }
    }

    /// Whether the two are the same program with the same settings, if the records tell.
    fn is_like(&self, other: &Self) -> Option<bool> {
        let same = |ours: &Option<String>, theirs: &Option<String>| {
            Some(ours.as_ref()? == theirs.as_ref()?)
        };
        same(&self.fingerprint, &other.fingerprint).or(same(&self.settings, &other.settings))
    }

    fn mark(&self) -> String {
        self.fingerprint.clone().unwrap_or_else(|| format!("{:016x}", hash(&self.settings)))
    }

    /// `pattern` is a name, or `NAME#DIGITS` for one of its bearers.
    fn answers_to(&self, pattern: &str) -> bool {
        let marked = pattern.rsplit_once('#');
        pattern == self.name
            || marked
                .is_some_and(|(name, digits)| name == self.name && self.mark().starts_with(digits))
    }

    /// Names that tell these players apart.
    pub fn labels(players: &[&Self]) -> Vec<String> {
        let (mut bearers, mut given) =
            (HashMap::<&str, usize>::new(), HashMap::<String, usize>::new());
        for player in players {
            *bearers.entry(&player.name).or_default() += 1;
        }
        let label = |player: &&Self| {
            let mut label = player.name.clone();
            if bearers[player.name.as_str()] > 1 {
                label.push('#');
                label.extend(player.mark().chars().take(MARK_DIGITS));
            }
            match *given.entry(label.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => label,
                count => format!("{label}-{count}"),
            }
        };
        players.iter().map(label).collect()
    }
}

/// The user's wish to rename a player or, without a new name, to drop it.
#[derive(Clone, Debug)]
pub struct RosterEdit {
    pattern: String,
    new_name: Option<String>,
    is_used: bool,
}

impl RosterEdit {
    pub fn dropping(pattern: &str) -> Self {
        Self { pattern: pattern.into(), new_name: None, is_used: false }
    }
}

impl FromStr for RosterEdit {
    type Err = &'static str;

    /// Reads `OLD=NEW`. The old name may hold `=` too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.rsplit_once('=') {
            Some((old, new)) if !new.is_empty() => {
                Ok(Self { new_name: Some(new.into()), ..Self::dropping(old) })
            }
            _ => Err("expected OLD=NEW"),
        }
    }
}

#[derive(Default)]
pub struct Roster {
    players: Vec<Identity>,
    /// The players by their name, by their fingerprint and by their settings.
    index: HashMap<String, Vec<usize>>,
    /// The name under which a player sits in a match. Under another name there sits another
    /// player, even if it is the same program.
    seated_as: HashMap<(u64, usize), String>,
    /// For each match and identity, its player after the edits. `None` if that is dropped.
    known: HashMap<(u64, Identity), Option<usize>>,
    edits: Vec<RosterEdit>,
    /// The players that the user has made by renaming.
    renamed: HashMap<String, usize>,
}

impl Roster {
    pub fn new(edits: Vec<RosterEdit>) -> Self {
        Self { edits, ..Self::default() }
    }

    pub fn get(&self, player: usize) -> &Identity {
        &self.players[player]
    }

    /// Enters a player who has yet to play.
    pub fn expect(&mut self, name: &str) -> usize {
        self.find_or_add(0, &Identity::named(name))
    }

    /// The players of X and of O. `None` if one is dropped, or if the user has made them one.
    pub fn enter(&mut self, record: &Record) -> Option<[usize; 2]> {
        let event = match record.tags.get("Match") {
            Some(id) => hash(id),
            None => hash(Player::BOTH.map(|side| record.name(side))),
        };
        let [x, o] = Player::BOTH.map(|side| {
            let key = (event, Identity::of(record, side));
            if let Some(&player) = self.known.get(&key) {
                return player;
            }
            let player = self.find_or_add(event, &key.1);
            self.seated_as.insert((event, player), key.1.name.clone());
            let player = self.edited(player);
            self.known.insert(key, player);
            player
        });
        (x != o).then_some([x?, o?])
    }

    fn find_or_add(&mut self, event: u64, identity: &Identity) -> usize {
        let keys =
            [Some(&identity.name), identity.fingerprint.as_ref(), identity.settings.as_ref()];
        let mut candidates = keys.iter().flatten().filter_map(|&key| self.index.get(key)).flatten();
        let found = candidates.find(|&&index| {
            let known = &self.players[index];
            let is_same = if known.name == identity.name {
                known.is_like(identity) != Some(false)
            } else {
                known.has_default_name
                    && identity.has_default_name
                    && known.is_like(identity) == Some(true)
            };
            is_same && self.seated_as.get(&(event, index)).is_none_or(|name| *name == identity.name)
        });
        let index = found.copied().unwrap_or(self.players.len());
        if index == self.players.len() {
            self.players.push(identity.clone());
        }
        let player = &mut self.players[index];
        player.fingerprint = player.fingerprint.take().or(identity.fingerprint.clone());
        player.settings = player.settings.take().or(identity.settings.clone());
        for key in keys.into_iter().flatten() {
            let bearers = self.index.entry(key.clone()).or_default();
            if !bearers.contains(&index) {
                bearers.push(index);
            }
        }
        index
    }

    /// All who get one new name are one player, along with whoever has that name already.
    fn edited(&mut self, player: usize) -> Option<usize> {
        let identity = &self.players[player];
        let name =
            if let Some(edit) = self.edits.iter_mut().find(|it| identity.answers_to(&it.pattern)) {
                edit.is_used = true;
                edit.new_name.clone()?
            } else if self.edits.iter().any(|edit| edit.new_name.as_ref() == Some(&identity.name)) {
                identity.name.clone()
            } else {
                return Some(player);
            };
        Some(*self.renamed.entry(name).or_insert_with_key(|name| {
            self.players.push(Identity::named(name));
            self.players.len() - 1
        }))
    }

    /// Fails if a player that was to be renamed or dropped has not been met.
    pub fn check_edits(&self) -> anyhow::Result<()> {
        let Some(unused) = self.edits.iter().find(|edit| !edit.is_used) else { return Ok(()) };
        let originals = self
            .players
            .iter()
            .enumerate()
            .filter(|(index, it)| self.renamed.get(&it.name) != Some(index));
        let names = Identity::labels(&originals.map(|(_, it)| it).collect::<Vec<_>>());
        bail!(
            "no player is named {:?}; the names include {:?}",
            unused.pattern,
            &names[..names.len().min(20)]
        )
    }
}

/// Picks out the games of one player, for a command that sums them up by name.
pub struct ChosenPlayer<'a> {
    /// `NAME`, `NAME#DIGITS` for one of several players of that name, or `NAME#` for all of them.
    pattern: &'a str,
    pub name: &'a str,
    met: Vec<Identity>,
}

impl<'a> ChosenPlayer<'a> {
    pub fn new(pattern: &'a str) -> Self {
        let is_mark = |digits: &str| {
            digits.is_empty()
                || digits.len() >= MARK_DIGITS && u64::from_str_radix(digits, 16).is_ok()
        };
        let name = match pattern.rsplit_once('#') {
            Some((name, digits)) if is_mark(digits) => name,
            _ => pattern,
        };
        Self { pattern, name, met: Vec::new() }
    }

    /// Whether a game is a namesake's, and so not this player's.
    pub fn rules_out(&mut self, record: &Record) -> bool {
        let Some(side) =
            Player::BOTH.into_iter().find(|&side| record.name(side) == Some(self.name))
        else {
            return false;
        };
        let identity = Identity { name: self.name.into(), ..Identity::of(record, side) };
        let is_other = !identity.answers_to(self.pattern);
        if self.met.iter().all(|known| known.is_like(&identity) == Some(false)) {
            self.met.push(identity);
        }
        is_other
    }

    /// Fails if a bare name has turned out to stand for several players.
    pub fn check(&self) -> anyhow::Result<()> {
        if self.met.len() > 1 && self.pattern == self.name {
            let (name, labels) =
                (self.name, Identity::labels(&self.met.iter().collect::<Vec<_>>()));
            bail!("several programs or settings have the name {name:?}: choose one of {labels:?}, or all by \"{name}#\"");
        }
        Ok(())
    }
}
