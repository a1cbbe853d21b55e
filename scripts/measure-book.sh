#!/usr/bin/env bash
# What its book is worth to the exported bot on one side. The bot plays from the empty board, with the book
# and without. Two fixed players would repeat their games, so each rival plays only one game with each bot,
# and the rivals differ in network, time and exploration. Run it again to carry on.
# Usage: scripts/measure-book.sh NINEFOLD FOLDER x|o RIVALS MILLISECONDS [EXPORT_FLAGS...]
set -euo pipefail
ninefold=$1 folder=$2 side=$3 rivals=$4 milliseconds=$5
networks=$(dirname "$0")/../networks
kinds=(large standard yardstick)

mkdir -p "$folder"
for has_book in true false; do
    [[ ! -e $folder/$has_book ]] || continue
    "$ninefold" export codingame --movetime "$milliseconds" --first-turn $((10 * milliseconds)) \
        --option OwnBook=$has_book "${@:6}" >"$folder/$has_book.rs"
    rustc --edition 2021 -O "$folder/$has_book.rs" -o "$folder/$has_book"
done

# Usage: result BOT RIVAL NUMBER. Prints 1, 0.5 or 0 for the bot.
result() {
    local players=(-p1 "$1" -p2 "$2")
    [[ $side == x ]] || players=(-p1 "$2" -p2 "$1")
    "$ninefold" referee --format brutaltester --margin 1000 --seed "$3" "${players[@]}" | xargs |
        awk -v side="$side" '{ print $1 == $2 ? 0.5 : ($1 > $2) == (side == "x") }'
}

results=$folder/$side.txt
touch "$results"
for ((number = $(wc -l <"$results"); number < rivals; number++)); do
    tenths=$((10 + number * 7 % 20))
    printf -v rival '%q ' "$ninefold" codingame --option Hash=32 \
        --movetime $((milliseconds * (50 + number * 7919 % 100) / 100)) \
        --option "EvalFile=$networks/${kinds[number % 3]}.net" --option "Exploration=$((tenths / 10)).$((tenths % 10))"
    with=$(result "$folder/true" "$rival" "$number")
    without=$(result "$folder/false" "$rival" "$number")
    echo "$with $without" >>"$results"
done
awk '{ with += $1; without += $2; squares += ($1 - $2) ^ 2 }
    END { gain = (with - without) / NR; margin = 1.96 * sqrt((squares / NR - gain ^ 2) / NR)
        printf "%d games each: %.1f%% with the book, %.1f%% without, %+.1f [%+.1f, %+.1f]\n", NR,
            100 * with / NR, 100 * without / NR, 100 * gain, 100 * (gain - margin), 100 * (gain + margin) }' "$results"
