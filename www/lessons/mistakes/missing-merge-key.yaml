title: A list entry without its merge key
summary: Even the only container must be named.
order: 30
topics: [Strategic patch, Lists]
errors:
- does not contain declared merge key
text: |
  A strategic patch finds a list's entries by their merge key, never by position. Without a `name` it cannot tell which container you mean, and the server answers 500.
inputs:
  type: strategic
  document: objects/api.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - image: example.com/api:2
outcome: {code: 500}
question:
  ask: There is only one container. Does it get the image?
  choices:
  - "Yes"
  - No, a second container is added
  - No, the patch is refused
  answer: No, the patch is refused
  reveal: Every entry of a merged list needs its key, even where only one could be meant.
task:
  ask: Say which container you mean.
  goals:
    "`app` runs `example.com/api:2`": {/pod/containers: [{name: app, image: "example.com/api:2"}]}
  solution:
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: app
              image: example.com/api:2
