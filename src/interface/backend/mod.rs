//! What the page in the browser asks of the program, and the answers as JSON. `ninefold gui` passes
//! the requests on from HTTP, and the static site from a worker. The page's side of each type is in
//! src/pages/board/backend/types.d.ts.

mod analysis;
mod calls;
mod frame;
mod judgement;
mod opening;
mod search;
mod slices;
mod tree;
mod wire;

pub use analysis::{Analysis, Assessment, ScoredLine};
pub use calls::Calls;
pub use frame::Frame;
pub use judgement::{Judged, JudgedMove, GRADES};
pub use opening::Viewed;
pub use search::{SearchMessage, SearchRequest, Task, MOVE_TIME, REVIEW_TIME};
pub use slices::SlicedEngine;
