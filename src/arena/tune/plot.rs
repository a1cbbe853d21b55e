//! Each parameter's path, as one page that needs no other file.

use serde_json::json;

use super::Spsa;
use crate::pages;
use crate::support::output::Kind;

pub const PLOT: Kind = Kind {
    name: "a Ninefold tuning plot",
    begins: |head| String::from_utf8_lossy(head).contains("<!-- Ninefold tuning plot -->"),
};

/// The page's side of this is in src/pages/tuning/plot.js.
pub fn plot(spsa: &Spsa) -> String {
    let paths = spsa.current().enumerate().map(|(index, (parameter, value))| {
        let earlier = spsa.path.iter().map(|(_, values)| values[index]);
        json!({
            "name": parameter.name,
            "start": parameter.start,
            "min": parameter.min,
            "max": parameter.max,
            "shift": parameter.c_end,
            "end": parameter.settle(value),
            "values": earlier.chain([value]).collect::<Vec<_>>(),
        })
    });
    let played = spsa.path.iter().map(|(games, _)| *games).chain([spsa.games()]);
    let data = json!({
        "headline": spsa.headline(),
        "options": spsa.options(),
        "last": spsa.settings.games(),
        "xs": played.collect::<Vec<_>>(),
        "paths": paths.collect::<Vec<_>>(),
    });
    pages::standalone("tuning/plot.html", &data)
}
