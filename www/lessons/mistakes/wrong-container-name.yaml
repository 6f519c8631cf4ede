title: An image bump added a second container
summary: A name that matches nothing is a new entry.
topics: [Strategic patch, Lists]
text: |
  The patch uses the Deployment's name for the container. No container has that name, so the patch adds one, and the old image keeps running beside it.
inputs:
  type: strategic
  document: objects/api.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: api
            image: example.com/api:2
outcome: {/pod/containers: [{name: api}, {name: app}]}
task:
  ask: Update the container that is there.
  goals:
    There is one container, on `example.com/api:2`: {/pod/containers: [{name: app, image: "example.com/api:2"}]}
  solution:
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: app
              image: example.com/api:2
