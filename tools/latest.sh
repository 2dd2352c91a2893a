#!/usr/bin/env bash
# Builds and tests with the newest compiler, CMake and libraries that conda-forge has. It needs micromamba, and
# Debian for the few libraries that conda-forge lacks. Arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

has_command micromamba || { echo "Install micromamba, then run this again." >&2 && exit 2; }
require tools/packages/build*.txt tools/packages/test*.txt
home=$PWD/build/latest
prefix=$home/prefix

# The compiler there sees nothing of the system, so these are linked in.
borrow() {
  local libraries
  libraries=$(pkg-config --variable=libdir cgif)
  ln -sf /usr/include/{box2d,chipmunk,cgif.h,stb} "$prefix/include"
  ln -sf "$libraries"/lib{box2d,chipmunk,cgif,stb}.so* "$prefix/lib"
  for name in cgif stb; do
    sed "s|^prefix=.*|prefix=$prefix|; s|^libdir=.*|libdir=$prefix/lib|" "$libraries/pkgconfig/$name.pc" \
      >"$prefix/lib/pkgconfig/$name.pc"
  done
}

if [ ! -d "$prefix" ]; then
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge gcc gxx cmake ninja pkg-config \
    benchmark catch2 cereal cli11 fmt imgui libboost-headers libhwy nlohmann_json pugixml sdl2 sdl2_mixer \
    vulkan-headers xxhash zstd
  borrow
fi

export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix
cmake -B "$home/build" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O1 -DTICKREEL_WERROR=ON
cmake --build "$home/build"
# Debian's games load the preload library, which needs this compiler's C++ library.
mkdir -p "$home/runtime"
ln -sf "$prefix/lib/libstdc++.so.6" "$home/runtime"
LD_LIBRARY_PATH=$home/runtime ctest --test-dir "$home/build" --output-on-failure \
  --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
