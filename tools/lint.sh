#!/usr/bin/env bash
# Checks the layout of all code with clang-format, and lints it with clang-tidy. Build first.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

require tools/packages/lint.txt
git ls-files -z '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror
# The flags are GCC's, and its own stable_sort calls a deprecated function.
leniency=(--extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations)
git ls-files -z '*.c' '*.cpp' |
  xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy-19 -p build --quiet "${leniency[@]}" \
    2> >(grep -v ' generated\.$' >&2)
