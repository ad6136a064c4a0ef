#!/bin/sh
# Write the Python stubs and the workbench's list of RPCs under the given folder, or else into the repository.
# Needs the dev extra on PATH.
set -eu
proto=$(dirname "$0")
out=${1:-$proto/..}
python -m grpc_tools.protoc -I "$proto" --python_out="$out" --mypy_out="$out" \
    --grpc_python_out="$out" --mypy_grpc_out="$out" "$proto"/termspace/v1/*.proto
mkdir -p "$out/service/workbench/core"
buf build "$proto" -o - | python "$proto/javascript.py" rpcs >"$out/service/workbench/core/rpcs.js"
