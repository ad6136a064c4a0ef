#!/bin/sh
# Serve the demo space, open its workbench, and go on until Ctrl-C. Arguments go to `termspace serve`.
set -eu
addresses=$(mktemp)
termspace serve --log-level warning "$@" > "$addresses" &
server=$!
trap 'rm -f "$addresses"; kill $server 2>/dev/null; wait' EXIT
trap 'exit 0' INT TERM
until grep -q Workbench "$addresses"; do
    kill -0 $server 2>/dev/null || exit 1
    sleep 0.2
done
TERMSPACE_ADDRESS=$(sed -n 's/^gRPC: //p' "$addresses")
export TERMSPACE_ADDRESS
page=$(sed -n 's/^Workbench: //p' "$addresses")

show() {
    printf '\n$ termspace %s\n' "$*"
    termspace "$@" --space demo
}
show terms --limit 5
show related increase --relation antonym --limit 3
show explain import export --relation antonym

cat <<TEXT

$(cat "$addresses")
  Sift the terms            $page?space=demo&view=terms
  Write an entry            $page?space=demo&term=tariff
  Use your own documents    $page?view=new

Serving until you press Ctrl-C.
TEXT
# Without a desktop, Python would start a text browser in this terminal.
if [ -t 1 ] && { [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] || [ "$(uname)" = Darwin ]; }; then
    python -m webbrowser -t "$page?space=demo&view=terms" > /dev/null &
fi
wait $server
