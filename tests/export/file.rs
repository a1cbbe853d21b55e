//! The text that the command writes.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use unicode_normalization::UnicodeNormalization;

use crate::support::{export, network, BUILT_IN_NETWORK};

/// The file and the standard error.
fn exported(flags: &[&str]) -> [String; 2] {
    let output = export(flags);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn even_noise_fits_and_survives_a_paste() {
    let mut random = SplitMix64::seed_from_u64(1);
    let noise = network("noise", [96, 32, 64, 64, 1], || random.next_u32() as u8);
    for (flags, is_rounded) in [(&[][..], false), (&["--network", &noise], true)] {
        let [text, notes] = exported(flags);
        let size = text.encode_utf16().count();
        assert!(notes.ends_with(&format!("{size} of 100000 UTF-16 units\n")), "{notes}");
        assert_eq!(notes.starts_with("warning: to fit, the weights are rounded"), is_rounded);
        assert!(size + text.lines().count() <= 100_000, "it must fit with CRLF too");
        let is_safe = |letter| matches!(letter, '\n' | ' '..='~' | '\u{3400}'..='\u{9fff}');
        assert_eq!(text.chars().find(|&letter| !is_safe(letter)), None);
        assert!(text.nfkd().eq(text.chars()) && text.nfkc().eq(text.chars()));
    }
}

#[test]
fn the_default_network_is_the_one_in_the_repository() {
    assert!(exported(&[]) == exported(&["--network", BUILT_IN_NETWORK]));
}

#[test]
fn an_option_changes_its_constant_in_the_file() {
    let [text, _] =
        exported(&["--option", "firstplayreduction=-0.123", "--option", "MoveOverhead=17"]);
    assert!(text.contains(":-0.123,") && text.contains("(17)"));
}

#[test]
fn the_book_can_be_left_out_or_replaced() {
    let small = concat!("BookFile=", env!("CARGO_MANIFEST_DIR"), "/tests/book/version-1.book");
    let [none, few, all] = ["OwnBook=false", small, "OwnBook=true"].map(|option| {
        let [_, notes] = exported(&["--option", option]);
        notes.split_once(" book moves").unwrap().0.parse::<usize>().unwrap()
    });
    assert!(none == 0 && (2..=20).contains(&few) && all > few, "{none} {few} {all}");
}

#[test]
fn a_time_that_codingame_would_punish_draws_a_warning() {
    assert!(!exported(&["--movetime", "85"])[1].contains("warning"));
    assert!(exported(&["--movetime", "95"])[1].starts_with("warning: over 85 ms"));
}

#[test]
fn bad_flags_fail_with_their_cause_and_write_nothing() {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (flags, cause) in [
        (["--network", manifest], "not a Ninefold network"),
        (["--network", "no-such.net"], "cannot read no-such.net"),
        (["--movetime", "0"], "--movetime"),
        (["--option", "Threads=2"], "has no Threads"),
        (["--option", "Caution=-1"], "Caution must be a number from 0"),
    ] {
        let output = export(&flags);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
