#!/usr/bin/env bash
# Measures the match runner's cost a move, its memory over a long match, and the speed of `report`.
# Usage: scripts/measure-runner.sh [NINEFOLD]
set -euo pipefail

ninefold=${1:-target/release/ninefold}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
TIMEFORMAT='%R %U %S'

random_match() {
    exec "$ninefold" match --engine option.Seed=1 --engine option.Seed=2 \
        --each option.Search=random option.Hash=1 --nodes 1 "$@" &>/dev/null
}

echo "20,000 games between random players"
{ time {
    random_match --games 20000 --pgn "$work/match.pgn" &
    runner=$!
    while sleep 1 && ps -o rss= -p "$runner" >>"$work/memory"; do :; done
    wait "$runner"
}; } 2>"$work/time"
awk '$1 > 0 { kib[++n] = $1; if ($1 > peak) peak = $1 }
    END { printf "  runner memory: %d KiB after 1 s, %d KiB at most\n", kib[1], peak }' "$work/memory"

# The players' own time is included, so the runner's share is less.
moves=$(grep -o 's}' "$work/match.pgn" | wc -l)
awk -v moves="$moves" '{ printf "  %d moves, each %.3f ms of wall time and %.3f ms of CPU time\n",
    moves, 1000 * $1 / moves, 1000 * ($2 + $3) / moves }' "$work/time"

# Copies count as games of their own once their match has another id.
for copy in 1 2 3 4 5; do
    sed "s/^\[Match \"/&$copy/" "$work/match.pgn"
done >"$work/100000.pgn"
awk '/^\[Event/ && ++games > 10000 { exit } 1' "$work/match.pgn" >"$work/10000.pgn"
for games in 10000 100000; do
    { time "$ninefold" report "$work/$games.pgn" >"$work/report" 2>/dev/null; } 2>"$work/time"
    grep -q "^Games: $games " "$work/report"
    awk -v games="$games" '{ printf "report of %d games: %.2f s, %.2f s of CPU time\n",
        games, $1, $2 + $3 }' "$work/time"
done
