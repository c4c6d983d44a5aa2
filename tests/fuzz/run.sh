#!/bin/sh
# Builds the fuzzers in build-fuzz and runs each from a fixed seed. Needs clang and its runtime.
# Usage: tests/fuzz/run.sh [RUNS [SEED]]. An input that fails is left in build-fuzz.
set -eu
cd "$(dirname "$0")/../.."
runs=${1:-20000}
seed=${2:-1}
build='build-fuzz'

cmake -S . -B $build -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo \
    -DSMOKESTACK_FUZZ=ON -DSMOKESTACK_PREVIEW=OFF -DSMOKESTACK_VDB=OFF >/dev/null

# fuzz NAME SAMPLE...: runs fuzz_NAME.c, starting from those files.
fuzz() {
    name=fuzz_$1
    shift
    cmake --build $build --target "$name" --parallel "$(nproc)" >/dev/null
    corpus=$build/corpus/$name
    rm -rf "$corpus"
    mkdir -p "$corpus"
    cp "$@" "$corpus"
    if ! "$build/tests/fuzz/$name" -runs="$runs" -seed="$seed" -timeout=10 -len_control=0 \
        -artifact_prefix="$build/$name-" "$corpus" >"$build/$name.log" 2>&1; then
        tail -n 120 "$build/$name.log"
        exit 1
    fi
    echo "$name: $(tail -n 1 "$build/$name.log")"
}

fuzz scene scenes/*.yaml tests/data/every-*.yaml tests/fuzz/scene-with-override.txt
fuzz npy tests/data/npy/*.npy
fuzz state tests/data/state-format-1/state.json tests/data/state-format-1/u.npy
fuzz report tests/data/reports-1/*.json
