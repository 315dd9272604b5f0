#!/usr/bin/env bash
# Runs three servers behind HAProxy on this computer, at http://127.0.0.1:8080, until Ctrl-C.
# Usage: deploy/cluster/run.sh postgres://user:password@host/name [more flags of coil serve]
set -euo pipefail
export COIL_DATABASE=${1:?give the URL of a Postgres database}
export COIL_HOST_TOKEN=${COIL_HOST_TOKEN:-$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')}
shift
PATH=$PATH:/usr/sbin

fail() { echo "run.sh: $1" >&2; exit 1; }
listening() { (: <>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# start NAME PORT COMMAND... returns once the command listens on the port.
start() {
  local name=$1 port=$2
  shift 2
  if listening "$port"; then fail "port $port is in use"; fi
  "$@" >/dev/null &
  until listening "$port"; do
    kill -0 $! 2>/dev/null || fail "$name did not start"
    sleep 0.1
  done
  echo "$name is process $!"
}

# The proxy goes last, so that running rounds can finish.
servers=() proxy=
stop() {
  trap 'kill "${servers[@]}" 2>/dev/null || true' INT # a second signal ends their wait
  for pid in "${servers[@]}"; do kill "$pid" 2>/dev/null || true; done
  for pid in "${servers[@]}"; do
    while kill -0 "$pid" 2>/dev/null; do wait "$pid" || true; done
  done
  if [[ $proxy ]]; then kill "$proxy" 2>/dev/null || true; fi
}
trap stop EXIT
trap exit INT TERM

set -m # Ctrl-C then reaches only this script
port=8081
for name in a b c; do
  start "Server $name" "$port" coil serve --addr "127.0.0.1:$port" --server-name "$name" --trusted-proxy 127.0.0.1 --drain 3m "$@"
  servers+=($!)
  port=$((port + 1))
done
start HAProxy 8080 haproxy -db -f "$(dirname "$0")/haproxy.cfg"
proxy=$!
set +m
echo "Coil is at http://127.0.0.1:8080, and the host's link is http://127.0.0.1:8080/host?token=$COIL_HOST_TOKEN"
wait "$proxy"
