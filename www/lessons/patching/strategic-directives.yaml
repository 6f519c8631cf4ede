title: The strategic directives
summary: Delete an entry, replace a list, reorder it, or keep only some keys.
order: 70
topics: [Strategic patch, Lists]
errors: ['unknown field "spec.template.spec.containers[0].$patch"']
text: |
  Merging a list never takes an entry out. For that and the like, a strategic patch has keys that start with `$`: `$patch`, `$retainKeys`, `$setElementOrder` and `$deleteFromPrimitiveList`.

  They are instructions, and are never stored.
inputs:
  type: strategic
  document: objects/web.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: proxy
            $patch: delete
outcome:
  /pod/containers: [{name: app}]
question:
  ask: Which containers are left?
  choices: ["`app`", "`proxy`", None]
  answer: "`app`"
  reveal: "`$patch: delete` beside a merge key removes the entry with that key, and leaves the others."
variants:
- label: "`$patch: replace`"
  inputs:
    patch: |
      spec:
        template:
          spec:
            containers:
            - $patch: replace
            - name: server
              image: caddy:2
  says: As an entry of its own, it makes the patch's list replace the stored one.
  outcome: {/pod/containers: [{name: server}]}
- label: "`$setElementOrder`"
  inputs:
    patch: |
      spec:
        template:
          spec:
            $setElementOrder/containers:
            - name: proxy
            - name: app
  says: It gives the order of a merged list, by merge key.
  outcome: {/pod/containers: [{name: proxy}, {name: app}]}
- label: "`$retainKeys`"
  inputs:
    patch: |
      spec:
        strategy:
          $retainKeys: [type]
          type: Recreate
  says: It clears every key that it does not list. Here that is the default `rollingUpdate`.
  outcome: {/result/spec/strategy: {$exactly: {type: Recreate}}}
- label: In a merge patch
  inputs: {type: merge}
  says: A merge patch knows no directives. The list is replaced by one container with no image.
  outcome: {code: 422, warnings: {$some: {$text: $patch}}}
task:
  ask: In one patch, delete `proxy` and add a container `logs` with the image `busybox`.
  goals:
    "`proxy` is gone": {/pod/containers: {$none: {name: proxy}}}
    "`app` and `logs` are there": {/pod/containers: {$all: [{name: app}, {name: logs, image: busybox}]}}
  solution:
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: proxy
              $patch: delete
            - name: logs
              image: busybox
