#!/usr/bin/env bash
@LIMITS@# Replays a kubedry scenario on the cluster of your current kubectl context.
#
#   bash scenario.sh              plays it, and shows what is left
#   bash scenario.sh clean RUN    removes what that run left
#
# It touches only what it creates: its namespaces, cluster-scoped objects and API groups all have the run's name in
# theirs. The objects are stand-ins with the same owners and finalizers, and start no containers. Controllers that
# kubedry does not simulate may still act: one clears the Job finalizer, and one removes Pods whose node is missing.
set -u
run=${2:-kubedry-$RANDOM}
[[ $run =~ ^kubedry-[0-9]+$ ]] || { echo "RUN is the name that a run printed, such as kubedry-1234." >&2; exit 2; }
kinds=(@KINDS@)
uid=()

create() { uid[$1]=$(kubectl create -f - -o 'jsonpath={.metadata.uid}' <<< "$2") || exit 1; }

show() {
  local columns=KIND:.kind,NAME:.metadata.name,DELETED:.metadata.deletionTimestamp,FINALIZERS:.metadata.finalizers
  for kind in "${kinds[@]}"; do
    kubectl get "$kind" -A -l "kubedry-run=$run" --no-headers -o "custom-columns=$columns" 2> /dev/null
  done
}

clean() {
  for kind in "${kinds[@]}"; do
    # What /finalize left behind can only be edited in a namespace of the same name.
    for home in $(kubectl get "$kind" -A -l "kubedry-run=$run" -o 'jsonpath={..metadata.namespace}' 2> /dev/null); do
      kubectl create namespace "$home" 2> /dev/null && kubectl label namespace "$home" "kubedry-run=$run"
    done
    kubectl delete "$kind" -A -l "kubedry-run=$run" --force --wait=false 2> /dev/null
    kubectl get "$kind" -A -l "kubedry-run=$run" -o json 2> /dev/null |
      kubectl patch -f - --type=merge -p '{"metadata":{"finalizers":null}}' 2> /dev/null
  done
}

if [[ ${1:-} == clean ]]; then clean; exit 0; fi

@SCENE@
@COMMANDS@
echo
@CAVEATS@echo "kubedry expects these to be left:"
@EXPECTED@
echo; echo "The cluster has:"
show
echo; echo "To clean up: bash $0 clean $run"
