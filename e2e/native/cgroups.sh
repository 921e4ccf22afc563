# shellcheck shell=bash
# A node's cgroups (v1). They nest under the caller's, so limits set on the caller still hold.

enter_node_cgroups() { # NODE
  local name controllers path parent setting
  name=roundhouse-$CLUSTER-$(sha256 <<<"$STATE" | cut -c1-6)-$1
  while IFS=: read -r _ controllers path; do
    parent=/sys/fs/cgroup/${controllers#name=}${path%/}
    [[ -n $controllers && -d $parent ]] || continue
    echo "$parent/$name" >>"$STATE/cgroups"
    mkdir -p "$parent/$name"
    if [[ $controllers == cpuset ]]; then
      for setting in cpus mems; do cat "$parent/cpuset.$setting" >"$parent/$name/cpuset.$setting"; done
    fi
    echo $$ >"$parent/$name/cgroup.procs"
  done <<<"$(</proc/self/cgroup)"
}

# In a new cgroup namespace, this makes the node's cgroups look like the machine's.
mount_node_cgroups() {
  local controllers options
  umount -R /sys/fs/cgroup
  mount -t sysfs sysfs /sys
  mount -t tmpfs cgroups /sys/fs/cgroup
  while IFS=: read -r _ controllers _; do
    [[ -n $controllers ]] || continue
    options=$controllers
    [[ $controllers != name=* ]] || options=none,$controllers
    mkdir "/sys/fs/cgroup/${controllers#name=}"
    mount -t cgroup -o "$options" cgroup "/sys/fs/cgroup/${controllers#name=}"
  done </proc/self/cgroup
}

# A cgroup can be removed only once it is empty, so this also waits for the nodes' processes to end.
remove_node_cgroups() {
  local cgroup
  [[ -e $STATE/cgroups ]] || return 0
  while read -r cgroup; do
    [[ ! -d $cgroup ]] || await 60 "the removal of $cgroup" find "$cgroup" -depth -type d -delete
  done <"$STATE/cgroups"
}
