title: Let the client work out the patch
summary: CreateTwoWayMergePatch on a Node's annotation.
order: 80
topics: [Strategic patch, Labels and annotations, Controllers]
text: |
  Programs seldom spell out a patch. They read an object, edit a copy, and pass both to client-go's `strategicpatch.CreateTwoWayMergePatch`, as `kubectl edit` does.

  Here the copy of a Node has one new annotation.
inputs:
  view: create
  original: |
    apiVersion: v1
    kind: Node
    metadata:
      name: worker-1
      resourceVersion: "4711"
      annotations:
        example.com/rack: r7
    spec:
      podCIDR: 10.244.1.0/24
  modified: |
    apiVersion: v1
    kind: Node
    metadata:
      name: worker-1
      resourceVersion: "4711"
      annotations:
        example.com/rack: r7
        example.com/drained: "true"
    spec:
      podCIDR: 10.244.1.0/24
outcome:
  strategic: {$exactly: {metadata: {annotations: {example.com/drained: "true"}}}}
question:
  ask: What does the patch hold?
  choices: [The whole Node, Both annotations, Only the new annotation]
  answer: Only the new annotation
  reveal: The patch is the difference and nothing else. It has no `resourceVersion` either, so it applies even if the kubelet wrote to the Node in the meantime.
variants:
- label: Add the lock
  inputs: {lock: "1"}
  says: With the `resourceVersion` in the patch, the server refuses it if the Node has changed since.
  outcome: {/strategic/metadata/resourceVersion: "4711"}
task:
  ask: Edit the copy so that the patch also removes `example.com/rack`. See how it says so.
  goals:
    The patch adds `example.com/drained`: {/strategic/metadata/annotations: {$has: example.com/drained}}
    The patch removes `example.com/rack`:
      /strategic/metadata/annotations: {$has: example.com/rack, example.com/rack: null}
  solution:
    modified: |
      apiVersion: v1
      kind: Node
      metadata:
        name: worker-1
        resourceVersion: "4711"
        annotations:
          example.com/drained: "true"
      spec:
        podCIDR: 10.244.1.0/24
