title: What --prune takes
summary: It deletes what was applied, is selected and is not in the files, even a Namespace.
order: 110
topics: [Apply, Cascade]
text: |
  A team keeps its Namespace in one file and its settings in another, and both carry the label `team: shop`. It wants to be rid of the ConfigMap `old-settings`, so it applies the settings with `--prune`.
inputs:
  objects: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: unrelated}
  complete: true
  workloads: true
  command:
  - &start |-
    kubectl apply -f - <<'END'
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop, labels: {team: shop}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: old-settings, namespace: shop, labels: {team: shop}}
    END
  - |-
    kubectl apply --prune -l team=shop -f - <<'END'
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop, labels: {team: shop}}
    END
outcome: {objects: {shop: null, settings: null, old-settings: null}}
question:
  ask: What is deleted?
  choices: [Only the old ConfigMap, The Namespace and all that it holds]
  answer: The Namespace and all that it holds
  reveal: Namespaces are on kubectl's default list of kinds to prune. This one was applied, has the label, and is not in the file.
task:
  ask: Prune the old ConfigMap, and keep the Namespace.
  goals:
    "`old-settings` is pruned": {output: {$text: configmap/old-settings pruned}}
    "`settings` stays": {/objects/settings/terminating: false}
  solution:
    command:
    - *start
    - |-
      kubectl apply --prune -l team=shop --prune-allowlist=core/v1/ConfigMap -f - <<'END'
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: shop, labels: {team: shop}}
      END
