#!/usr/bin/env bash
# Builds the CodinGame file as the platform does, with the compiler that RUSTC names, and then
# under edition 2024 without optimisation. Checks that both reach AVX2, and play each other in time.
# Usage: [RUSTC=path/to/rustc-1.90] scripts/check-export.sh NINEFOLD [EXPORT_FLAG]...
set -euo pipefail

ninefold=${1:?usage: scripts/check-export.sh NINEFOLD [EXPORT_FLAG]...}
rustc=${RUSTC:-rustc}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "error: $1" >&2
    exit 1
}

"$rustc" --version
"$ninefold" export codingame "${@:2}" >"$work/bot.rs"
"$rustc" --edition 2021 -O "$work/bot.rs" -o "$work/fast"
"$rustc" --edition 2024 "$work/bot.rs" -o "$work/slow"

# The engine offers only the instruction sets that this CPU has.
options=$("$ninefold" <<<ugi)
for bot in fast slow; do
    greeting=$("$work/$bot" </dev/null 2>&1)
    echo "$greeting"
    [[ $options != *"var avx2"* || $greeting == *avx2* ]] || fail "the $bot bot does not reach AVX2"
done

for seats in "fast slow" "slow fast"; do
    verdict=$("$ninefold" referee --format psyleague -p1 "'$work/${seats% *}'" -p2 "'$work/${seats#* }'")
    echo "$seats: $verdict"
    [[ $verdict == *'"errors":[0,0]'* ]] || fail "a bot was late or played an illegal move"
done
echo ok
