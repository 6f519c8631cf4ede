title: A Job deleted over REST leaves its Pods
summary: kubectl and a client library do different things by default.
order: 100
topics: [Cascade, Controllers]
errors: [child pods are preserved by default when jobs are deleted]
text: |
  kubectl always sends a propagation policy. A bare DELETE, as client-go sends with empty options, leaves the choice to the server, and the server's default depends on the kind.
inputs:
  objects: objects/job.yaml
  command: [kubectl delete --raw /apis/batch/v1/namespaces/demo/jobs/export]
outcome: {left: 1, /objects/export-a: {terminating: false, owners: []}}
question:
  ask: What happens to the Job's Pod?
  choices: [It is deleted, It stays and has no owner, It blocks the Job]
  answer: It stays and has no owner
  reveal: For a Job or a ReplicationController the default is `Orphan`. The server says so in a warning, which few programs read.
variants:
- label: With kubectl's default
  inputs: {command: [kubectl delete job export -n demo]}
  says: kubectl asks for `Background`, so the Pod goes too.
  outcome: {left: 0}
task:
  ask: Start again, and mend the REST call with a `propagationPolicy` in its URL.
  goals:
    It is one call with `--raw`: {commands: [{$text: --raw}]}
    The Job and its Pod are gone: {left: 0}
  solution:
    command: ["kubectl delete --raw '/apis/batch/v1/namespaces/demo/jobs/export?propagationPolicy=Background'"]
