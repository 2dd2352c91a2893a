#!/usr/bin/env bash
# play_game.sh TICKREEL SECONDS "MENU KEYS" "PLAY KEYS" COMMAND...
# Plays an unmodified game under Xvfb, then replays it three times headless, with a fresh HOME and a busy CPU.
# KEEP names a file to copy the reel to.
set -euo pipefail
tickreel=$(realpath "$1") seconds=$2
read -ra menu_keys <<<"$3"
read -ra play_keys <<<"$4"
shift 4

work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME

fail() {
  echo "$1" >&2
  exit 1
}

ticks() { "$tickreel" info played.reel --json 2>/dev/null | grep -oP '"ticks": *\K\d+' || echo 0; }
has_run_to() { [ "$(ticks)" -ge "$1" ]; }
await() {
  for _ in {1..600}; do
    "$@" && return
    sleep 0.1
  done
  fail "waited in vain for: $*"
}
press() { DISPLAY=$display xdotool keydown "$1" sleep "$2" keyup "$1"; }

Xvfb -displayfd 3 -screen 0 1280x1024x24 -nolisten tcp -noreset 3>display 2>/dev/null &
await test -s display
display=:$(cat display)

DISPLAY=$display xdotool mousemove 640 405 # Keys go to the window under the pointer.

mkdir home
DISPLAY=$display HOME=$work/home "$tickreel" record -o played.reel -- "$@" &
recorder=$!
await has_run_to 30
for key in "${menu_keys[@]}"; do
  goal=$(($(ticks) + 25))
  press "$key" 0.15
  await has_run_to $goal
done
for ((end = SECONDS + seconds + 1, turn = 0; SECONDS < end; ++turn)); do
  press "${play_keys[turn % ${#play_keys[@]}]}" 0.3
done
kill -TERM $recorder
wait $recorder
[ -z "${KEEP:-}" ] || cp played.reel "$KEEP"

# The keys must have mattered, or the replays below would prove little.
"$tickreel" dump played.reel --inputs >inputs
sed -E '/!key_|!text/d; s/ key\.[^ ]+//g' inputs >idle
mkdir idle-home
HOME=$work/idle-home "$tickreel" record --script idle -o idle.reel -- "$@" >/dev/null
if "$tickreel" diff played.reel idle.reel >/dev/null; then fail "the game ignored the keys"; fi

while :; do :; done &
for run in 1 2 3; do
  mkdir "home$run"
  HOME=$work/home$run "$tickreel" verify played.reel -- "$@"
  [ -z "$(ls -A "home$run")" ] || fail "the replay wrote to HOME"
done
