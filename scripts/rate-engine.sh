#!/usr/bin/env bash
# Rates the engine's levels and some node counts, by which `ninefold rate` names a player's equal.
# Run it after a change of strength. The scale itself does not depend on it.
# Usage: scripts/rate-engine.sh NINEFOLD [GAMES] > ratings.txt; mv ratings.txt src/arena/strength/engine.txt
set -euo pipefail
ninefold=$1 games=${2:-200}

rating() {
    "$ninefold" rate --games "$games" --json --engine option.Hash=16 "$@" |
        sed -E 's/.*"value":(-?[0-9]+).*/\1/'
}

for level in 1 2 3 4 5 6 7; do
    value=$(rating "option.Level=$level" nodes=1000000)
    echo "level $level $value"
done
# More nodes would lie above the scale.
for nodes in 10 100 1000; do
    value=$(rating "nodes=$nodes")
    echo "nodes $nodes $value"
done
