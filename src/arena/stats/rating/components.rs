//! The strongly connected components of a directed graph.

/// For each node, the lowest one that it can both reach and be reached from.
pub fn components(nodes: usize, arcs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut forward, mut backward) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
    for [from, to] in arcs {
        forward[from].push(to);
        backward[to].push(from);
    }
    // Each entry is the root of the latest search that came by.
    let (mut reached, mut leaders) = (vec![None; nodes], vec![None; nodes]);
    for root in 0..nodes {
        if leaders[root].is_none() {
            flood(root, &forward, &mut reached, |node| leaders[node].is_none());
            flood(root, &backward, &mut leaders, |node| reached[node] == Some(root));
        }
    }
    leaders.into_iter().flatten().collect()
}

/// Marks all that can be reached from `root` through open nodes.
fn flood(
    root: usize,
    neighbours: &[Vec<usize>],
    marks: &mut [Option<usize>],
    is_open: impl Fn(usize) -> bool,
) {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if is_open(node) && marks[node].replace(root) != Some(root) {
            pending.extend(&neighbours[node]);
        }
    }
}
