#!/usr/bin/env bash
# Installs what is missing, builds tickreel, and shows it catch a changed rule. It ends in the viewer if there is a display.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

require tools/packages/build*.txt
cmake --preset default --log-level=WARNING >/dev/null
cmake --build --preset default --target tickreel

show() {
  printf '\n# %s\n$ %s\n' "$1" "${*:2}"
  "${@:2}"
}

tickreel=build/bin/tickreel
reel=build/demo/bunnies.reel
mkdir -p build/demo

show "Record a minute of play by the bot." $tickreel record bunnies --bot --seed 7 -o $reel --force
show "Replay it, and compare every field on every tick." $tickreel verify $reel

status=0
show "Replay it with the bunnies a tenth faster." \
  $tickreel verify $reel --set speed=132 --report build/demo/report || status=$?
if [ $status -ne 1 ]; then
  echo "The changed rule should have failed with status 1, not $status." >&2
  exit 1
fi
printf '\nThat failure is the point: it names the tick and the fields. To play yourself:\n'
printf '  %s record bunnies -o mine.reel\n' $tickreel

both=(build/demo/report/bunnies.actual.reel "$reel")
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
  show "Look at both runs. Space plays, ? lists the keys, q quits." $tickreel view "${both[@]}"
else
  show "With no display, the viewer's window goes into a picture." $tickreel view "${both[@]}" --screenshot build/demo/viewer.png
fi
