title: An image bump added a second container
summary: A name that matches nothing is a new entry.
order: 20
topics: [Strategic patch, Lists]
related:
- "image: Required value"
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
question:
  ask: The container is called `app`. What does the patch do?
  choices:
  - It changes the image of `app`
  - It adds a second container
  - It is refused
  answer: It adds a second container
  reveal: "A name that matches nothing is a new entry. Without an `image`, that entry would be refused with `spec.template.spec.containers[0].image: Required value`."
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
