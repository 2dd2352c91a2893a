# shellcheck shell=bash
# Sourced by the other scripts: finds what is missing, and installs it where there is apt.

has_command() { command -v "$1" >/dev/null; }

has_any_header() {
  local header
  for header in "$@"; do
    # shellcheck disable=SC2046
    printf '#if !__has_include(%s)\n#error\n#endif\n' "$header" |
      c++ $(pkg-config --cflags sdl2 2>/dev/null) -E -x c++ - >/dev/null 2>&1 && return
  done
}

# require LIST... takes files of lines "debian-package proof", where the proof is a command, or <headers> of which one will do.
require() {
  local missing=() package proof
  while read -r package proof; do
    case $package in '' | '#'*) continue ;; esac
    if has_command dpkg-query && dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed'; then continue; fi
    case $proof in
      '') ! has_command apt-get || missing+=("$package") ;;
      '<'*) has_any_header $proof || missing+=("$package") ;;
      *) has_command "$proof" || missing+=("$package") ;;
    esac
  done < <(cat "$@")
  [ ${#missing[@]} -eq 0 ] && return

  if ! has_command apt-get; then
    echo "Install what Debian calls these packages, then run this again: ${missing[*]}" >&2
    exit 2
  fi
  local as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
