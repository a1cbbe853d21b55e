#!/usr/bin/env bash
# What preparation is worth. Our engine, with the exported bot's network, plays from the empty board
# against ten rivals that repeat themselves, prepares from those games, and plays again. Then its
# first and last books meet rivals that it has not seen. All players count nodes, so runs repeat.
# Usage: scripts/measure-preparation.sh NINEFOLD RIVAL_ENGINE FOLDER NODES ROUNDS FRESH_RIVALS
set -euo pipefail
ninefold=$1 rival=$2 folder=$3 nodes=$4 rounds=$5 fresh=$6
networks=$(dirname "$0")/../networks
mkdir -p "$folder"

# Usage: play BOOK PGN RIVALS...
play() {
    echo "$2, after $SECONDS s:"
    "$ninefold" match --tournament gauntlet --openings empty --games 2 --pgn "$folder/$2.pgn" \
        --engine name=bot "nodes=$nodes" "option.EvalFile=$networks/standard.net" \
        option.OwnBook=true "option.BookFile=$folder/$1.book" "${@:3}" --each option.Hash=16 \
        --startup-timeout 600 --node-timeout 600 >"$folder/$2.txt"
    awk -F'"' '/^\[White /{side = $2 == "bot" ? "X" : "O"}
        /^\[Result /{games[side]++; points[side] += $2 == "1/2-1/2" ? 0.5 : ($2 == "1-0") == (side == "X")}
        END {printf "  as X %g of %d, as O %g of %d\n", points["X"], games["X"], points["O"], games["O"]}' \
        "$folder/$2.pgn"
}

known=() unseen=()
for ((number = 0; number < 10; number++)); do
    known+=(--engine "cmd=$rival" "name=known-$number" "option.EvalFile=$networks/yardstick.net"
        "nodes=$((nodes * (90 + 2 * number) / 100))")
done
for ((number = 0; number < fresh; number++)); do
    tenths=$((10 + number * 7 % 20))
    unseen+=(--engine "cmd=$rival" "name=fresh-$number" "option.EvalFile=$networks/yardstick.net"
        "nodes=$((nodes * (600 + number * 7919 % 800) / 1000 + 1))"
        "option.Exploration=$((tenths / 10)).$((tenths % 10))")
done

"$ninefold" book merge builtin --out "$folder/0.book"
play 0 round-0 "${known[@]}"
for ((round = 1; round <= rounds; round++)); do
    "$ninefold" book build --from "$folder/$((round - 1)).book" --out "$folder/$round.book" \
        --games "$folder"/round-*.pgn --player bot --nodes $((10 * nodes)) >"$folder/changes-$round.txt"
    play $round "round-$round" "${known[@]}"
done
play 0 fresh-unprepared "${unseen[@]}"
play "$rounds" fresh-prepared "${unseen[@]}"
