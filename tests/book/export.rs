//! A book as text, for other people's bots.

use crate::with_book;

#[test]
fn each_line_is_a_game_that_ends_with_the_sides_move() {
    let sandbox = with_book();
    for (side, parity) in [("x", 1), ("O", 0)] {
        let all = sandbox.run(&format!("book export --book a.book --side {side}"));
        assert!(
            all.lines().count() > 2
                && all.lines().all(|line| line.split(' ').count() % 2 == parity)
        );
        let best = sandbox.run(&format!("book export --book a.book --side {side} --entries 2"));
        assert!(best.lines().eq(all.lines().take(2)));
    }
}

#[test]
fn notations_and_mirror_images_say_the_same_games() {
    let sandbox = with_book();
    let export = "book export --book a.book --side o --entries 3 --mirrors";
    let moves = sandbox.run(export);
    sandbox.write("indices", sandbox.run(&format!("{export} --to indices")));
    assert_eq!(sandbox.run("convert indices --from indices --to moves"), moves);
    assert!((4..=24).contains(&moves.lines().count()));

    let pairs = sandbox.run(&format!("{export} --to rowcol")).replace(", ", " ").replace('\n', " ");
    let squares = moves.split_whitespace().map(|name| name.parse::<ninefold::Square>().unwrap());
    let expected: Vec<_> = squares.map(|it| format!("{} {}", it.row(), it.column())).collect();
    assert_eq!(pairs.trim(), expected.join(" "));
}
