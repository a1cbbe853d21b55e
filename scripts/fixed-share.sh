#!/usr/bin/env bash
# The time manager's baseline: a UGI engine that spends a fixed share of its remaining clock on each
# move. It stands between a host and Ninefold, for games that start from `startpos`.
# Usage: scripts/fixed-share.sh NINEFOLD DIVISOR
set -euo pipefail

while read -r -a words; do
    case "${words[*]:0:2}" in
    "position startpos") plies=$((${#words[@]} > 2 ? ${#words[@]} - 3 : 0)) ;;
    "go p1time") words=(go movetime $(((words[2 + plies % 2 * 2] + $2 / 2) / $2))) ;;
    esac
    echo "${words[*]}"
done | "$1"
