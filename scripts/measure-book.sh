#!/usr/bin/env bash
# What its book is worth to the exported bot. The bot plays with it and without, from the empty board
# and at CodinGame's times. Two fixed players would repeat their games, so each rival plays only one
# pair with each bot, and the rivals differ in network, nodes and exploration.
# Usage: scripts/measure-book.sh NINEFOLD FOLDER RIVALS [COMMAND]
# With the COMMAND of a CodinGame bot, every fourth rival is that one.
set -euo pipefail
ninefold=$1 folder=$2 rivals=$3 other_bot=${4:-}
root=$(dirname "$0")/..
networks=(networks/large.net networks/standard.net networks/yardstick.net)

mkdir -p "$folder"
for has_book in true false; do
    "$ninefold" export codingame --option OwnBook=$has_book >"$folder/$has_book.rs"
    rustc --edition 2021 -O "$folder/$has_book.rs" -o "$folder/$has_book"
done

for ((number = 0; number < rivals; number++)); do
    if [[ -n $other_bot ]] && ((number % 4 == 3)); then
        rival=("cmd=$other_bot" proto=codingame movetime=500)
    else
        tenths=$((10 + number * 7 % 20))
        rival=("option.EvalFile=$root/${networks[number % 3]}" "nodes=$((15000 + number * 7919 % 30000))"
            "option.Exploration=$((tenths / 10)).$((tenths % 10))" option.Hash=32)
    fi
    "$ninefold" match --seed "$number" --tournament gauntlet --engine name=rivals "${rival[@]}" \
        --engine name=book "cmd=$folder/true" proto=codingame \
        --engine name=plain "cmd=$folder/false" proto=codingame \
        --openings empty --games 2 --pgn "$folder/$number.pgn" >/dev/null
done
"$ninefold" report "$folder"/*.pgn --anchor plain=0
