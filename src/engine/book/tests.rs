use super::findings::{MoveStats, VALUE_ONE};
use super::*;
use crate::game::{Canonical, Game, Player, Position, Rules, Square};

const NETWORK: NetworkId = NetworkId(7);

fn game(moves: &str) -> Game {
    let mut game = Game::new(Position::new(Rules::Standard));
    moves.split_whitespace().for_each(|word| game.try_play(word.parse().unwrap()).unwrap());
    game
}

fn after(moves: &str) -> Position {
    *game(moves).position()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// Searches of a million nodes, each with the values of some moves. The other moves lose.
fn findings(searches: &[(&str, &[(&str, i16)])]) -> Findings {
    let mut findings = Findings::new(Rules::Standard);
    for &(moves, values) in searches {
        let position = after(moves);
        let canonical = Canonical::of(&position);
        let stats = |square| {
            let is_it =
                |name: &str| canonical.square(name.parse().unwrap()) == canonical.square(square);
            let value = values.iter().find(|it| is_it(it.0)).map_or(-VALUE_ONE, |it| it.1);
            MoveStats::new(square, value, 80)
        };
        let stats = Finding::moves(&position).into_iter().map(stats).collect();
        findings
            .add(Finding { position, network: NETWORK, nodes: 1 << 20, depth: 10, stats }, None);
    }
    findings
}

/// The first search likes d6, and the next refutes it.
fn sample() -> Findings {
    findings(&[
        ("", &[("e5", 100)]),
        ("e5", &[("d6", -100), ("e6", -200)]),
        ("e5 f4", &[("g3", 500), ("i1", 495), ("h2", 400)]),
    ])
}

fn plan(moves: &str, side: Player) -> GrowthPlan {
    let left_to_others = std::collections::HashSet::new();
    GrowthPlan {
        opening: game(moves),
        sides: vec![side],
        network: NETWORK,
        nodes: 1,
        least_use: 0.0,
        left_to_others,
    }
}

fn is_image(position: Position, moves: &str) -> bool {
    Canonical::of(&position).key == Canonical::of(&after(moves)).key
}

#[test]
fn values_are_backed_up_through_mirror_images() {
    let book = Book::new(Findings::from_bytes(&sample().to_bytes()).unwrap());
    let row = |it: &BookMove| {
        (
            (it.value.unwrap() * 1000.0).round() as i32,
            it.depth.unwrap(),
            it.positions,
            Square::list(&it.line),
        )
    };
    assert_eq!(row(&book.moves(&after(""))[0]), (150, 11, 2, "e5 e6".into()));
    let replies = book.moves(&after("e5"));
    let rows: Vec<_> = replies.iter().map(row).collect();
    assert_eq!(rows, [(-200, 10, 0, "e6".into()), (-300, 11, 1, "d6 c7".into())]);
    assert_eq!(Square::list(&replies[1].mirrors), "f6 d4 f4");
    assert_eq!(Square::list(&book.best_moves(&after("e5 f6"))), "g7 i9");
    assert!(book.moves(&after("e5 e6")).is_empty());
    assert!(book.moves(&Position::new(Rules::Classic)).is_empty());
}

#[test]
fn only_the_opponents_moves_branch() {
    let wanted = |side| plan("e5 d6", side).wanted(&sample());
    let (for_x, for_o) = (wanted(Player::X), wanted(Player::O));
    assert!(is_image(for_x[0].0, "e5 d6 c7") && is_image(for_o[0].0, "e5 d6 c7"));
    assert!(for_x[0].1 > 0.49 && for_x[1].1 < 0.25 && for_x[2].1 < 0.01, "{for_x:?}");
    assert!(for_o[0].1 < 0.5 && for_o[1].1 > 0.4 && for_o[2].1 > 0.1, "{for_o:?}");
}

#[test]
fn the_way_to_the_opening_is_searched_first() {
    let wanted = plan("a9 b9", Player::X).wanted(&Findings::new(Rules::Standard));
    assert_eq!(wanted.iter().map(|it| it.0.ply()).collect::<Vec<_>>(), [0, 1, 2]);
}

#[test]
fn a_damaged_body_with_a_sound_checksum_is_refused_or_read() {
    let mut findings = sample();
    findings.note_rival_move(&after("e5"), square("d6"), 1);
    let bytes = findings.to_bytes();
    let content = &bytes[..bytes.len() - 4];
    let read = |content: &[u8]| {
        Findings::from_bytes(&[content, &crc32fast::hash(content).to_le_bytes()].concat())
    };
    assert!(read(&[content, &[0]].concat()).is_err());
    for place in 11..content.len() {
        assert!(read(&content[..place]).is_err());
        let mut changed = content.to_vec();
        changed[place] ^= 0x80;
        if let Ok(findings) = read(&changed) {
            assert_eq!(Book::new(findings).moves(&after("")).len(), 15);
        }
    }
}

#[test]
fn a_proof_crosses_from_one_network_to_another_and_a_value_does_not() {
    let mut findings = sample();
    let key = Canonical::of(&after("e5 f4")).key;
    findings.by_key.get_mut(&key).unwrap().network = NetworkId(8);
    let d6 = |findings: &Findings| {
        let book = Book::new(Findings::from_bytes(&findings.to_bytes()).unwrap());
        book.describe(&after("e5"), square("d6")).unwrap()
    };
    assert_eq!(d6(&findings).value, Some(-0.1));
    assert!(findings.lacks(&key, NETWORK, 1));
    findings.prove(&after("e5 d6"), &[(square("c7"), Bounds::exactly(Verdict::Win))]);
    assert_eq!(
        (d6(&findings).value, d6(&findings).bounds.result()),
        (Some(-1.0), Some(Verdict::Loss))
    );
}

#[test]
fn a_sound_move_after_which_rivals_have_erred_is_preferred_and_an_unsound_one_is_not() {
    for (value, expected) in [(-200, "e6"), (-400, "d6")] {
        let mut findings = findings(&[
            ("", &[("e5", 100)]),
            ("e5", &[("d6", -100), ("e6", value)]),
            ("e5 e6", &[("e9", -value), ("e8", -300)]),
        ]);
        assert_eq!(Book::new(findings.clone()).prepared_move(&after("e5")), None);
        findings.note_rival_move(&after(""), square("e5"), 1);
        findings.note_rival_move(&after("e5 e6"), square("e8"), 1);
        let book = Book::new(Findings::from_bytes(&findings.to_bytes()).unwrap());
        assert_eq!(Square::list(&book.best_moves(&after("e5"))), expected);
        let first = &Repertoire::new(&book, Player::O).moves()[0];
        assert_eq!(
            (Square::list(&first.line), first.is_prepared),
            (format!("e5 {expected}"), true)
        );
    }
}
