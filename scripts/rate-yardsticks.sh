#!/usr/bin/env bash
# The games from which the scale of `ninefold rate` was fixed: each rung against the next. They
# repeat exactly in every release, since the rungs never change.
# Usage: scripts/rate-yardsticks.sh NINEFOLD FOLDER
set -euo pipefail
ninefold=$1 folder=$2
# The higher rungs take longer.
games=(600 600 600 600 600 600 400 400 200 80)

mkdir -p "$folder"
for rung in "${!games[@]}"; do
    "$ninefold" match --engine "name=rung-$rung" "args=yardstick $rung" \
        --engine "name=rung-$((rung + 1))" "args=yardstick $((rung + 1))" \
        --each "cmd=$ninefold" proto=codingame movetime=600000 \
        --openings empty --games "${games[rung]}" --seed "$rung" --pgn "$folder/$rung.pgn" >/dev/null
done
"$ninefold" report "$folder"/*.pgn --anchor rung-0=0
