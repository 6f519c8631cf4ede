title: Merge against strategic
summary: Why containers and tolerations fare differently.
order: 40
topics: [Strategic patch, Merge patch, Lists]
text: |
  A strategic patch, kubectl's default, looks like a merge patch, but asks Kubernetes' schema how to treat each list. A list with a merge key is merged entry by entry. Any other is replaced, as a merge patch replaces every list.
fields: [spec.template.spec.containers, spec.template.spec.tolerations]
inputs:
  type: strategic
  document: objects/web.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: app
            image: nginx:1.28
          tolerations:
          - key: spot
            operator: Exists
outcome:
  pod: {containers: [{name: app, image: "nginx:1.28"}, {name: proxy}], tolerations: [{key: spot}]}
question:
  ask: The patch names neither the `proxy` container nor the `gpu` toleration. Which survives?
  choices: [Both, Only the container, Neither]
  answer: Only the container
  reveal: "`app` is matched by its `name`, and `proxy` is left alone. `tolerations` has no merge key, so the patch's list takes its place."
variants:
- label: Send it as a merge patch
  inputs: {type: merge}
  says: Now both lists are replaced, and the sidecar is gone too.
  outcome: {pod: {containers: [{name: app}], tolerations: [{key: spot}]}}
task:
  ask: Make the patch keep the sidecar and both tolerations.
  goals:
    "`app` runs `nginx:1.28`": {/pod/containers: {$some: {name: app, image: "nginx:1.28"}}}
    "`proxy` is still there": {/pod/containers: {$some: {name: proxy}}}
    "`gpu` and `spot` are both tolerated": {/pod/tolerations: {$all: [{key: gpu}, {key: spot}]}}
  solution:
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: app
              image: nginx:1.28
            tolerations:
            - key: gpu
              operator: Exists
            - key: spot
              operator: Exists
