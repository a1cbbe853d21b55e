//! Learning from positions beside the games, and coarse fits.

use std::ops::Range;

use ninefold::unstable::Games;

use crate::{sandbox, SMALL};

const SELF_PLAY: &str = "train selfplay --network trained.net --nodes 16";

#[test]
fn leaves_follow_the_seed_and_their_games_stay_whole() {
    let at = sandbox();
    at.said(&format!("{SELF_PLAY} --games 6 --labels leaves --threads 1 --out one"));
    at.said(&format!("{SELF_PLAY} --games 6 --labels Leaves --threads 3 --out three"));
    at.said(&format!("{SELF_PLAY} --games 6 --labels plies --out plies"));
    assert!(at.bytes("one") == at.bytes("three"));
    assert!(at.bytes("one").len() > at.bytes("plies").len());

    let moves = |file: &str| {
        let mut moves = Vec::new();
        let games = Games::read(&at.path(file)).unwrap();
        games.for_each(|plies| moves.extend(plies.iter().map(|ply| ply.square)));
        moves
    };
    assert_eq!(moves("one"), moves("plies"));
    at.refuse(&format!("{SELF_PLAY} --labels roots --out other"), "plies, leaves");
}

#[test]
fn a_leaf_is_read_as_specified_and_a_malformed_one_is_refused() {
    let at = sandbox();
    at.said(&format!("{SELF_PLAY} --games 1 --labels plies --out game"));
    let game = at.bytes("game");
    let write = |name: &str, leaves: &[u8]| {
        let mut bytes = [&game[..game.len() - 4], leaves].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        at.write(name, bytes);
    };
    // From the empty board, e5 leaves eight moves.
    let label = [0, 0x40, 255, 1, 2, 3, 4, 5, 6, 7];
    let leaf = |head: &[u8]| [head, &label].concat();
    write("good", &leaf(&[255, 0, 1, 40]).repeat(3));
    assert!(at.said("train fit good --batch 8 --out good.net").contains("positions: 3,"));

    for (name, bytes) in [
        ("beyond", leaf(&[255, 90, 1, 40])),
        ("no-square", leaf(&[255, 0, 1, 81])),
        ("illegal", leaf(&[255, 0, 2, 40, 0])),
        ("short", leaf(&[255, 0, 1, 0])[..9].to_vec()),
        ("mark", vec![255]),
    ] {
        write(name, &bytes);
        at.refuse(&format!("train fit {name} --out bad.net"), "a leaf is malformed");
    }
}

#[test]
fn self_play_makes_leaves_unless_the_network_is_for_other_rules() {
    let at = sandbox();
    let games = |name: &str, flags: &str| {
        at.said(&format!("{SELF_PLAY} --games 2 {flags} --out {name}"));
        at.bytes(name)
    };
    assert!(games("usual", "") == games("leaves", "--labels leaves"));
    assert!(games("foreign", "--rules open") == games("plies", "--rules open --labels plies"));
}

#[test]
fn a_first_ply_leaves_out_the_earlier_leaves() {
    let at = sandbox();
    at.said(&format!("{SELF_PLAY} --games 40 --first-ply 34 --out late"));
    let plies: Vec<u8> =
        at.output("train table late").stdout.chunks(123).map(|row| row[41]).collect();
    assert!(plies.len() > 300 && plies.iter().all(|&ply| ply > 34), "{plies:?}");
    at.refuse(
        &format!("{SELF_PLAY} --first-ply 34 --labels plies --out none"),
        "needs --labels leaves",
    );
    at.refuse(&format!("{SELF_PLAY} --first-ply 45 --out none"), "0..=44");
}

#[test]
fn late_leaves_have_exact_values_and_early_ones_do_not() {
    // Won boards stay open under `open` rules, so its endings come later.
    for (rules, late) in [("standard", 38), ("classic", 38), ("tictacku", 38), ("open", 55)] {
        let at = sandbox();
        // A search of one node proves next to nothing by itself.
        let flags = format!("--nodes 1 --games 40 --labels leaves --rules {rules}");
        at.said(&format!("train selfplay --network trained.net {flags} --out games"));
        let table = at.output("train table games").stdout;
        let (rows, []) = table.as_chunks::<123>() else { panic!("a row is cut short") };
        assert!(rows.iter().all(|row| row[42..].contains(&255)));
        let exact_share = |plies: Range<u8>| {
            let rows = rows.iter().filter(|row| plies.contains(&row[41]));
            let values: Vec<_> = rows.map(|row| i16::from_le_bytes([row[38], row[39]])).collect();
            let exact = values.iter().filter(|value| [0, i16::MAX].contains(&value.abs()));
            exact.count() as f32 / values.len() as f32
        };
        let shares = [0..20, late..81].map(exact_share);
        assert!(shares[0] < 0.02 && shares[1] > 0.3, "{rules}: {shares:?}");
    }
}

#[test]
fn a_run_takes_leaves_for_a_trained_network_unless_told_otherwise() {
    let at = sandbox();
    let games = |name: &str, flags: &str| {
        at.said(&format!("train --dir {name} {flags} --generations 1 {SMALL}"));
        at.bytes(&format!("{name}/000001.games"))
    };
    let usual = games("usual", "--from trained.net");
    assert!(usual == games("leaves", "--from trained.net --labels leaves"));
    assert!(usual != games("plies", "--from trained.net --labels plies"));
}

#[test]
fn a_coarse_fit_keeps_the_bots_network_small_enough_for_its_file() {
    let at = sandbox();
    at.said("train network --codingame --out bot.net");
    at.said(&format!("{SELF_PLAY} --games 20 --labels leaves --out few"));
    let fit = "train fit few --from bot.net --passes 4 --batch 64 --rate 0.01";
    at.said(&format!("{fit} --coarseness 3 --out coarse.net"));
    assert!(at.bytes("coarse.net") != at.bytes("bot.net"));
    at.said(&format!("{fit} --out fine.net"));
    let is_rounded =
        |name| at.said(&format!("export codingame --network {name}")).contains("fit --coarseness");
    assert_eq!(["coarse.net", "fine.net"].map(is_rounded), [false, true]);
    at.refuse(&format!("{fit} --coarseness 0 --out none.net"), "1..=10");
}
