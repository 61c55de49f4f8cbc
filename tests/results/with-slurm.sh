#!/usr/bin/env bash
# Runs a command beside a one-node Slurm of its own. The network namespace keeps it apart from
# any other Slurm on the machine.
set -euo pipefail

if [ -z "${OUTFLOW_IN_NAMESPACE:-}" ]; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(--map-root-user)
    OUTFLOW_IN_NAMESPACE=1 exec unshare --net "${as_root[@]}" bash "$0" "$@"
fi

PATH="$PATH:/usr/sbin"
ip link set lo up
# Slurm resolves no address on a machine that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

state=$(mktemp -d)
chmod 755 "$state"
stop() {
    jobs -p | xargs -r kill
    wait
    rm -rf "$state"
}
trap stop EXIT

node=$(hostname -s)
export SLURM_CONF="$state/slurm.conf"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$state
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES
CONF

mungekey --create --keyfile "$state/munge.key"
munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munged.pid" --seed-file "$state/munged.seed" 2>>"$state/log" &
await() {
    for _ in $(seq 300); do
        "$@" && return
        sleep 0.2
    done
    cat "$state/log"
    return 1
}
await test -S "$state/munge.socket"
slurmctld -D >>"$state/log" 2>&1 &
slurmd -D >>"$state/log" 2>&1 &
is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
await is_idle

timeout 300 "$@" || { cat "$state/log" && false; }
