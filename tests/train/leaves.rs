//! Learning from positions beside the games, and coarse fits.

use std::fs;

use ninefold::unstable::Games;
use tempfile::tempdir;

use crate::{read, refuse, succeed, SMALL};

const SELF_PLAY: &str = "train selfplay --network TRAINED --nodes 16";

#[test]
fn leaves_follow_the_seed_and_their_games_stay_whole() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, &format!("{SELF_PLAY} --games 6 --labels leaves --threads 1 --out one"));
    succeed(at, &format!("{SELF_PLAY} --games 6 --labels Leaves --threads 3 --out three"));
    succeed(at, &format!("{SELF_PLAY} --games 6 --out plies"));
    assert!(read(at, "one") == read(at, "three"));
    assert!(read(at, "one").len() > read(at, "plies").len());

    let moves = |file: &str| {
        let mut moves = Vec::new();
        let games = Games::read(&at.join(file)).unwrap();
        games.for_each(|plies| moves.extend(plies.iter().map(|ply| ply.square)));
        moves
    };
    assert_eq!(moves("one"), moves("plies"));
    refuse(at, &format!("{SELF_PLAY} --labels roots --out other"), "plies, leaves");
}

#[test]
fn a_leaf_is_read_as_specified_and_a_malformed_one_is_refused() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, &format!("{SELF_PLAY} --games 1 --out game"));
    let game = read(at, "game");
    let write = |name: &str, leaves: &[u8]| {
        let mut bytes = [&game[..game.len() - 4], leaves].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        fs::write(at.join(name), bytes).unwrap();
    };
    // From the empty board, e5 leaves eight moves.
    let label = [0, 0x40, 255, 1, 2, 3, 4, 5, 6, 7];
    let leaf = |head: &[u8]| [head, &label].concat();
    write("good", &leaf(&[255, 0, 1, 40]).repeat(3));
    assert!(succeed(at, "train fit good --batch 8 --out good.net").contains("positions: 3,"));

    for (name, bytes) in [
        ("beyond", leaf(&[255, 90, 1, 40])),
        ("no-square", leaf(&[255, 0, 1, 81])),
        ("illegal", leaf(&[255, 0, 2, 40, 0])),
        ("short", leaf(&[255, 0, 1, 0])[..9].to_vec()),
        ("mark", vec![255]),
    ] {
        write(name, &bytes);
        refuse(at, &format!("train fit {name} --out bad.net"), "a leaf is malformed");
    }
}

#[test]
fn a_run_takes_leaves_for_a_trained_network_unless_told_otherwise() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let games = |name: &str, flags: &str| {
        succeed(at, &format!("train --dir {name} {flags} --generations 1 {SMALL}"));
        read(at, &format!("{name}/000001.games"))
    };
    let usual = games("usual", "--from TRAINED");
    assert!(usual == games("leaves", "--from TRAINED --labels leaves"));
    assert!(usual != games("plies", "--from TRAINED --labels plies"));
}

#[test]
fn a_coarse_fit_keeps_the_bots_network_small_enough_for_its_file() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, "train network --codingame --out bot.net");
    succeed(at, &format!("{SELF_PLAY} --games 20 --labels leaves --out few"));
    let fit = "train fit few --from bot.net --passes 4 --batch 64 --rate 0.01";
    succeed(at, &format!("{fit} --coarseness 3 --out coarse.net"));
    assert!(read(at, "coarse.net") != read(at, "bot.net"));
    succeed(at, &format!("{fit} --out fine.net"));
    let is_rounded = |name| {
        succeed(at, &format!("export codingame --network {name}")).contains("fit --coarseness")
    };
    assert_eq!(["coarse.net", "fine.net"].map(is_rounded), [false, true]);
    refuse(at, &format!("{fit} --coarseness 0 --out none.net"), "1..=8");
}
