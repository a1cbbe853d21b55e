//! What the page in the browser asks of the program, and the answers as JSON. `ninefold gui` passes
//! the requests on from HTTP, and the static site from a worker. The page's side of each type is in
//! src/pages/board/backend/types.d.ts.

mod analysis;
mod calls;
mod evaluation;
mod frame;
mod judgement;
mod lessons;
mod opening;
mod path;
mod search;
mod slices;
mod tree;
mod wire;

pub use analysis::{Analysis, Line};
pub use calls::Calls;
pub use evaluation::Evaluation;
pub use frame::Frame;
pub use judgement::{Judged, Verdict, GRADES};
pub use opening::Viewed;
pub use path::stages;
pub use search::{Message, Search, Task, MOVE_TIME, REVIEW_TIME};
pub use slices::SlicedEngine;
