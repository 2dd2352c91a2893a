#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

require tools/packages/build*.txt tools/packages/test*.txt
cmake --preset default "$@"
cmake --build --preset default
ctest --preset default --parallel "$(getconf _NPROCESSORS_ONLN)"
