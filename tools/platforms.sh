#!/usr/bin/env bash
# Verifies the goldens on other compilers and CPUs: on those named, or on all. It needs Debian on x86-64.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

all=(gcc-O0 gcc-O3 clang aarch64 i686 windows)
home=$PWD/build/platforms
libraries=$home/libraries

# Sets how to build for a platform, and how to run what was built.
choose() {
  cc=gcc cxx=g++ flags=-O2 link=-static system=() run=() program=child
  case $1 in
    gcc-O0) flags=-O0 link= ;;
    gcc-O3) flags='-O3 -march=native -DXXH_VECTOR=0' link= ;; # xxHash's AVX-512 code fails in the unoptimised core.
    clang) cc=clang-19 cxx=clang++-19 flags='-O2 -stdlib=libc++' link= ;;
    aarch64) cc=aarch64-linux-gnu-gcc cxx=aarch64-linux-gnu-g++ system=(Linux aarch64) run=(qemu-aarch64) ;;
    i686) cc=i686-linux-gnu-gcc cxx=i686-linux-gnu-g++ system=(Linux i686) run=(qemu-i386) ;;
    windows)
      cc=x86_64-w64-mingw32-gcc-posix cxx=x86_64-w64-mingw32-g++-posix system=(Windows AMD64) program=child.exe
      run=(env WINEPREFIX="$home/wine" WINEDEBUG=-all wine)
      ;;
    *) echo "There is no platform $1. There are: ${all[*]}" >&2 && exit 2 ;;
  esac
}

# Takes source packages from the archives that apt already uses, and leaves apt's own state alone.
fetch_libraries() (
  [ -d "$libraries" ] && return
  rm -rf "$libraries.new"
  mkdir -p "$libraries.new"/{lists/partial,include,zstd,fmt}
  cd "$libraries.new"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >sources.list
  apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
  "${apt[@]}" update
  "${apt[@]}" source --download-only libzstd fmtlib
  tar -xf libzstd_*.orig.tar.?z -C zstd --strip-components=1
  tar -xf fmtlib_*.orig.tar.?z -C fmt --strip-components=1
  ln -s /usr/include/{cereal,hwy,xxhash.h} include
  mv "$libraries.new" "$libraries"
)

build() {
  local options=(-DLIBRARIES="$libraries" -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_EXE_LINKER_FLAGS="$link")
  [ ${#system[@]} -eq 0 ] || options+=(-DCMAKE_SYSTEM_NAME="${system[0]}" -DCMAKE_SYSTEM_PROCESSOR="${system[1]}")
  CC=$cc CXX=$cxx cmake -S tools/platforms -B "$home/$1" -G Ninja --log-level=WARNING "${options[@]}" >/dev/null
  cmake --build "$home/$1" --target child -- --quiet
}

[ $# -gt 0 ] || set -- "${all[@]}"
for platform; do choose "$platform"; done
require tools/packages/build*.txt
for platform; do
  [ ! -f "tools/packages/platform-$platform.txt" ] || require "tools/packages/platform-$platform.txt"
done
fetch_libraries
if [ -z "${TICKREEL:-}" ]; then
  cmake --preset default --log-level=WARNING >/dev/null
  cmake --build --preset default --target tickreel
fi

failed=()
for platform; do
  echo "== $platform"
  choose "$platform"
  build "$platform"
  # Two first starts of Wine at once would both set up its folder.
  [ "$platform" != windows ] || "${run[@]}" wineboot 2>/dev/null
  # An emulator is slow.
  "${TICKREEL:-build/bin/tickreel}" verify fixtures/goldens --timeout 300 -- "${run[@]}" "$home/$platform/$program" ||
    failed+=("$platform")
done
[ ${#failed[@]} -eq 0 ] || { echo "The goldens fail on: ${failed[*]}" >&2 && exit 1; }
echo "The same bits on: $*"
