#!/usr/bin/env bash
# The quick part of the sanitizers' work: the core's tests and the seeded fuzzing under ASan and UBSan, and a
# recording under TSan. With the argument "all", every test under the first two, and the recorder's under TSan.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

require tools/packages/build*.txt tools/packages/test*.txt
cores=$(getconf _NPROCESSORS_ONLN)
cmake --preset sanitize >/dev/null
cmake --preset threads >/dev/null

if [ "${1:-}" = all ]; then
  cmake --build --preset sanitize
  ctest --preset sanitize --parallel "$cores"
  cmake --build --preset threads
  ctest --preset threads --parallel "$cores"
  exit
fi

cmake --build build-sanitize --target test-core fuzz-seeded
ctest --preset sanitize --tests-regex '^(core|fuzz)$' --parallel "$cores"

# Long enough for the threads that write chunks and that sync the journal. Ctrl-C then closes the reel.
cmake --build build-threads --target walker
reel=build-threads/walker.reel
rm -f $reel $reel.journal
status=0
TSAN_OPTIONS=halt_on_error=1 SELF=$reel FAULT=endless timeout --preserve-status --signal INT 4 build-threads/tests/walker || status=$?
[ $status = 130 ] && [ -s $reel ] && [ ! -e $reel.journal ]
