#!/usr/bin/env bash
# Fuzzes the reel, script and level readers with libFuzzer, under ASan and UBSan, for that many seconds (default 60).
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

require tools/packages/build*.txt tools/packages/fuzz.txt
cmake --preset fuzz >/dev/null
cmake --build build-fuzz --target fuzz fuzz-seeded
mkdir -p build-fuzz/corpus
build-fuzz/tests/fuzz-seeded build-fuzz/corpus
build-fuzz/bin/fuzz build-fuzz/corpus -artifact_prefix=build-fuzz/ -max_total_time="${1:-60}" -timeout=10
