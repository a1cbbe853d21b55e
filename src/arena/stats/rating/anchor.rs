//! A player whose rating is given.

use std::str::FromStr;

const MAX_ELO: f64 = 10_000.0;

#[derive(Clone, Debug)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

impl FromStr for Anchor {
    type Err = String;

    /// Reads `NAME=ELO`. The name may hold `=` too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (name, elo) = text.rsplit_once('=')?;
            let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO)?;
            Some(Self { name: name.into(), elo })
        };
        parse().ok_or(format!("an anchor is NAME=ELO, with an Elo within {MAX_ELO} of 0"))
    }
}

impl Anchor {
    /// The Elo at which each of these players is fixed. Spaces around a name do not matter.
    pub fn assign(anchors: &[Self], names: &[&str]) -> anyhow::Result<Vec<Option<f64>>> {
        let mut fixed = vec![None; names.len()];
        for Self { name, elo } in anchors {
            let exact = names.iter().position(|known| known == name);
            let Some(player) = exact.or(names.iter().position(|known| known.trim() == name.trim()))
            else {
                let some = &names[..names.len().min(20)];
                anyhow::bail!("--anchor: no player is named {name:?}; the names include {some:?}");
            };
            let earlier = fixed[player].replace(*elo);
            anyhow::ensure!(earlier.is_none(), "--anchor names {name:?} twice");
        }
        Ok(fixed)
    }
}
