#!/bin/sh
# Serve the demo space, show a few answers, and go on serving until Ctrl-C. Arguments go to `termspace serve`.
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

show() {
    printf '\n$ termspace %s\n' "$*"
    termspace "$@" --space demo
}
show neighbours liberty --limit 5
show related increase --relation antonym --limit 3
show related educate --relation derivative --limit 3
show explain import export --relation antonym

printf '\nServing until you press Ctrl-C.\n'
cat "$addresses"
wait $server
