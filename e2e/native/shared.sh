# shellcheck shell=bash
# What the native backend's processes agree on. Node N has the address 10.77.0.1N and the pods 10.78.N.0/24.

export NODES="compute storage"
export CONTROL_ADDRESS=10.77.0.1
export POD_RANGE=10.78.0.0/16
export SERVICE_RANGE=10.79.0.0/20
export API_SERVICE_ADDRESS=10.79.0.1

node_address() { echo "10.77.0.1$1"; }
node_pod_range() { echo "10.78.$1.0/24"; }

node_ctr() { # NODE ARGUMENT...
  ctr --address "$STATE/$1/containerd.sock" --namespace k8s.io "${@:2}"
}

# Keeps a program running in the background, as an init system would.
daemon() { # LOG-NAME COMMAND...
  while :; do
    "${@:2}" || echo "$1 exited with status $?; restarting it"
    sleep 2
  done >>"$STATE/log/$1.log" 2>&1 </dev/null &
}
