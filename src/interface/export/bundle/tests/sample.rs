//! A crate in ordinary Rust. It is compiled here, and again after bundling.
#![allow(warnings, clippy::all, clippy::pedantic)]

use std::fmt::Write as _;

use self::shapes::Shape::*;
use self::shapes::{area as size, Shape};
use counters::*;

mod shapes {
    pub use self::inner::area;
    use super::*;

    const SIDES: u32 = 4;

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Shape {
        Dot,
        Square { side: u32 },
        Unused,
    }

    impl std::ops::Neg for Shape {
        type Output = u32;

        fn neg(self) -> Self::Output {
            SIDES + limit()
        }
    }

    mod inner {
        pub fn area(shape: super::Shape) -> u32 {
            use super::Shape::*;
            match shape {
                Square { side } => side * side,
                Dot | Unused => 0,
            }
        }
    }
}

mod counters {
    pub use super::shapes::*;

    const SIDES: u32 = 7;
    static UNREACHED: &str = "unreached static";

    #[derive(Default)]
    pub struct Counter {
        pub start: usize,
        pub limit: u32,
    }

    pub type Tally = Counter;

    impl Counter {
        const UNREACHED: &str = "unreached constant";

        pub fn new(start: usize) -> Self {
            Self { start, limit: limit() }
        }

        pub fn twice() -> Self {
            Self::new(2)
        }

        pub fn len(&self) -> usize {
            (self.start..9).len() + (self.start..9).start
        }

        pub fn circular(&self) -> &str {
            self.circular();
            "unreached method"
        }
    }

    pub struct Other;

    impl Other {
        pub fn new() -> &'static str {
            "unreached namesake"
        }
    }

    impl std::fmt::Display for Other {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("unreached impl")
        }
    }

    pub fn limit() -> u32 {
        SIDES
    }

    pub trait Halve: Sized {
        fn halved(self) -> Self;
        fn idle(self) -> &'static str {
            "unreached default"
        }
    }

    macro_rules! halve {
        ($($number:ty),*) => {$(
            impl Halve for $number {
                fn halved(self) -> Self {
                    self / 2 + Counter::new(0).limit as $number
                }
            }
        )*};
    }
    halve!(u8, u32);
}

mod unix {
    pub fn name() -> &'static str {
        "unix"
    }
}

mod other {
    pub fn name() -> &'static str {
        "other"
    }
}

#[cfg(not(unix))]
use other::name;
#[cfg(unix)]
use unix::name;

pub fn run() -> String {
    use std::cmp::{self, Ordering::Less};
    let (mut text, width) = (String::new(), 5);
    let area = size(Square { side: 3 });
    let (limit, char) = (limit() + 1, char::from(b'c'));
    let Counter { start, .. } = Counter { limit, ..Tally::twice() };
    let is_large = matches!(Square { side: limit }, Square { side } if side > 7);
    let lengths = vec![Counter::new(1).len(), <[u8]>::len(&[1]), Counter::default().len()];
    write!(text, "{area:0width$} {{area}} {char} {start} {is_large} {lengths:?} ").unwrap();
    let order = cmp::min(Less, 1.cmp(&2)) as i8;
    let unreached = if cfg!(target_family = "wasm") { "unreached branch" } else { name() };
    text + &format!("{} {} {order} {unreached} {named}", -Dot, 8u8.halved(), named = limit)
}
