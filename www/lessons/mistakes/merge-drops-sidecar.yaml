title: An image bump deleted the sidecar
summary: A merge patch replaces the whole list of containers.
order: 10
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
question:
  ask: The Deployment has `app` and `proxy`. Which containers does it have afterwards?
  choices:
  - Both
  - Only `app`
  - Both, since the patch is refused
  answer: Only `app`
  reveal: The patch's list takes the place of the stored one, and the server has no reason to object.
task:
  ask: Make this patch keep the sidecar.
  goals:
    "`app` runs `nginx:1.28`": {/pod/containers: {$some: {name: app, image: "nginx:1.28"}}}
    "`proxy` is still there": {/pod/containers: {$some: {name: proxy}}}
  solution:
    type: strategic
