#!/usr/bin/env bash
# Builds a book as the shipped one is built: every first move, then O's defences along the openings
# of our own games against varied rivals, and then both sides. Run it again to carry on.
# Usage: scripts/build-book.sh NINEFOLD FOLDER NODES POSITIONS RIVALS
set -euo pipefail
ninefold=$1 folder=$2 nodes=$3 positions=$4 rivals=$5
networks=$(dirname "$0")/../networks
kinds=(large standard yardstick)
mkdir -p "$folder"

build() {
    "$ninefold" book build --out "$folder/standard.book" "$@"
}

for first in e5 d6 a9 e6 c8 c7 b8 d8 b9 e9 c9 d7 e7 d9 e8; do
    build $first --nodes $((4 * nodes)) --one-in 1
done
build e5 --nodes $((6 * nodes)) --one-in 3

if [[ ! -e $folder/openings.txt ]]; then
    players=()
    for ((number = 0; number < rivals; number++)); do
        tenths=$((10 + number * 7 % 20))
        players+=(--engine "name=rival-$number" "option.EvalFile=$networks/${kinds[number % 3]}.net"
            "nodes=$((nodes * (30 + number * 7919 % 60) / 1000 + 1))"
            "option.Exploration=$((tenths / 10)).$((tenths % 10))")
    done
    "$ninefold" match --tournament gauntlet --openings empty --games 2 --pgn "$folder/games.pgn" --resume \
        --engine name=bot "option.EvalFile=$networks/standard.net" "nodes=$((nodes / 10))" \
        "${players[@]}" --each option.Hash=32 >/dev/null
    "$ninefold" convert "$folder/games.pgn" --to moves | cut -d' ' -f1-7 | sort -u >"$folder/openings.txt"
fi
# These are not preparation against the rivals, whose lines would stop the bot from varying.
while read -r opening; do
    build --moves "$opening" --side o --nodes "$nodes" --one-in 20 --positions $((positions / 2))
done <"$folder/openings.txt"
build e5 --side o --nodes "$nodes" --positions $((positions * 3 / 4))
build e5 --nodes "$nodes" --positions "$positions"
