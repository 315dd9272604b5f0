#!/usr/bin/env bash
# Runs three servers behind HAProxy on this computer, at http://127.0.0.1:8080, until Ctrl-C.
# Usage: deploy/cluster/run.sh postgres://user:password@host/name [more flags of coil serve]
set -euo pipefail
export COIL_DATABASE=${1:?give the URL of a Postgres database}
export COIL_HOST_TOKEN=${COIL_HOST_TOKEN:-$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')}
shift
PATH=$PATH:/usr/sbin

trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
port=8081
for name in a b c; do
  coil serve --addr "127.0.0.1:$port" --server-name "$name" --trusted-proxy 127.0.0.1 --drain 3m "$@" >/dev/null &
  echo "Server $name is process $!"
  port=$((port + 1))
done
haproxy -db -f "$(dirname "$0")/haproxy.cfg" &
echo "Coil is at http://127.0.0.1:8080, and the host's link is http://127.0.0.1:8080/host?token=$COIL_HOST_TOKEN"
wait
