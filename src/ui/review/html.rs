//! A review as one page that needs no other file.

use serde_json::json;

use super::Review;
use crate::ui::analysis::Line;
use crate::ui::assets;
use crate::ui::view::View;

const STYLES: [&str; 3] = ["style.css", "board.css", "panel.css"];
/// Each after those that it imports.
const MODULES: [&str; 6] = ["dom.js", "score.js", "board.js", "moves.js", "graph.js", "review.js"];

impl Review {
    pub fn html(&self) -> String {
        let file = |name| assets::get(name).expect("the file is embedded");
        // Joined into one module, the scripts have nothing left to import.
        let lines = MODULES.into_iter().flat_map(|name| file(name).split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        // Without `<`, no text of the record can end its element. It goes in last, so that it is
        // never searched for a placeholder.
        let data = self.data().to_string().replace('<', "\\u003c");
        file("review.html")
            .replace("/* STYLE */", &STYLES.map(file).concat())
            .replace("/* SCRIPT */", &script)
            .replace("\"DATA\"", &data)
    }

    fn data(&self) -> serde_json::Value {
        let best = self.scores.iter().zip(&self.lines);
        let best = best.map(|(&score, moves)| Line { score: Some(score), moves: moves.clone() });
        json!({
            "view": View::new(&self.record),
            "engine": self.engine,
            "best": best.collect::<Vec<_>>(),
            "grades": self.judgements().map(|it| it.grade).collect::<Vec<_>>(),
            "turningPoint": self.turning_point().map(|it| it.index),
        })
    }
}
