title: An image bump deleted the sidecar
summary: A merge patch replaces the whole list of containers.
topics: [Merge patch, Lists]
text: |
  A merge patch replaces lists whole. This one names only `app`, so `proxy` is gone, and the answer is 200 OK. A strategic patch matches containers by name.
inputs:
  type: merge
  document: objects/web.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: app
            image: nginx:1.28
outcome: {/pod/containers: [{name: app}]}
task:
  ask: Make this patch keep the sidecar.
  goals:
    "`app` runs `nginx:1.28`": {/pod/containers: {$some: {name: app, image: "nginx:1.28"}}}
    "`proxy` is still there": {/pod/containers: {$some: {name: proxy}}}
  solution:
    type: strategic
