# The Examples menu of each view. `inputs` are link parameters, and replace those of the view's opening example.
patch:
- title: Change an image
  about: A strategic patch finds the container by its name, and leaves the other alone.
  note: Switch the type to `merge` to see the same patch lose the proxy container.
  inputs: {}
- title: Paste a kubectl command
  about: The patch box takes a whole `kubectl patch` command. This one is refused, and has a fix.
  inputs:
    patch: kubectl patch deployment web -p '{"metadata":{"labels":{"version":2}}}'
- title: A JSON Patch, one operation at a time
  about: Test, replace and add, with the arrows to step through them.
  inputs:
    type: json
    patch: |
      - {op: test, path: /spec/template/spec/containers/0/name, value: app}
      - {op: replace, path: /spec/template/spec/containers/0/image, value: "nginx:1.28"}
      - {op: add, path: /metadata/labels, value: {team: shop}}
- title: A server-side apply that conflicts
  about: An autoscaler owns `replicas`, and the file sets it too.
  note: Leave `replicas` out of the file, send the same value, or force.
  inputs:
    type: apply
    manager: ci
    document: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        resourceVersion: "116"
        generation: 2
        managedFields:
        - manager: ci
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:spec:
              f:selector: {}
              f:template:
                f:metadata: {f:labels: {f:app: {}}}
                f:spec: {f:containers: {'k:{"name":"app"}': {.: {}, f:image: {}, f:name: {}}}}
        - manager: kube-controller-manager
          operation: Update
          subresource: scale
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {f:spec: {f:replicas: {}}}
      spec:
        replicas: 7
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
            - name: app
              image: nginx:1.27
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 3
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
            - name: app
              image: nginx:1.28
- title: A custom resource with rules
  about: The CustomResourceDefinition has a pattern and two CEL rules, and the patch breaks one.
  note: Try `keep` at 30, `every` at `1d`, or another `bucket`.
  inputs:
    type: merge
    document: |
      apiVersion: example.com/v1
      kind: Backup
      metadata: {name: nightly, namespace: shop, resourceVersion: "41"}
      spec:
        bucket: shop-backups
        every: 24h
        keep: 7
        keepAtLeast: 3
    patch: |
      spec:
        keep: 2
    schema: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: backups.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Backup, plural: backups}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  required: [bucket, keep, keepAtLeast]
                  x-kubernetes-validations:
                  - rule: self.keep >= self.keepAtLeast
                    message: keep must not be below keepAtLeast
                  properties:
                    bucket:
                      type: string
                      x-kubernetes-validations:
                      - {rule: self == oldSelf, message: bucket is immutable}
                    every: {type: string, pattern: "^[0-9]+[mh]$"}
                    keep: {type: integer}
                    keepAtLeast: {type: integer}
- title: A mutating webhook's patch
  about: An AdmissionReview for a new Pod, and a JSON Patch that injects a sidecar.
  note: The patch may also be the webhook's whole response, or the base64 in it.
  inputs:
    type: json
    document: |
      apiVersion: admission.k8s.io/v1
      kind: AdmissionReview
      request:
        uid: 0b7c1e52-6d0f-4a58-9a39-5d1f6f0c2a11
        kind: {group: "", version: v1, kind: Pod}
        resource: {group: "", version: v1, resource: pods}
        operation: CREATE
        namespace: shop
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: web, namespace: shop}
          spec:
            containers:
            - {name: app, image: "nginx:1.27"}
    patch: |
      - op: add
        path: /spec/containers/-
        value: {name: proxy, image: "envoy:1.33"}

- title: A MutatingAdmissionPolicy
  about: A patch that the API server works out from CEL. Each mutation is shown beside its result.
  inputs:
    kubernetes: "1.36"
    patch: |
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingAdmissionPolicy
      metadata: {name: house-rules}
      spec:
        matchConstraints:
          resourceRules:
          - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
        reinvocationPolicy: Never
        mutations:
        - patchType: ApplyConfiguration
          applyConfiguration:
            expression: >
              Object{metadata: Object.metadata{labels: {"team": "shop"}}}
        - patchType: JSONPatch
          jsonPatch:
            expression: >
              object.spec.template.spec.containers.transformList(index, container, JSONPatch{
                op: "replace",
                path: "/spec/template/spec/containers/" + string(index) + "/image",
                value: "mirror.local/" + container.image
              })
create:
- title: Change an image
  about: The same edit as a strategic patch, a merge patch and a JSON Patch.
  inputs: {}
- title: Remove a finalizer safely
  about: With the lock and tests, the patch fails rather than overwrite somebody else's change.
  inputs:
    lock: "1"
    guards: "1"
    original: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
        resourceVersion: "7"
        finalizers: [example.com/backup, example.com/dns]
    modified: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
        resourceVersion: "7"
        finalizers: [example.com/dns]

writers:
- title: Two controllers add a finalizer
  about: With merge patches, the later write takes the earlier one's finalizer away.
  inputs: {type: merge}
- title: The same, with a lock and a retry
  about: The later write gets 409 Conflict, reads again, and keeps both.
  inputs: {type: merge, lock: "1", retry: "1"}
- title: The same, with server-side apply
  about: Each manager owns its own entry, so both stay.
  inputs: {type: apply}

delete:
- title: Delete a Deployment in the foreground
  about: The owner waits for its ReplicaSet and Pods. Step through it.
  inputs: {}
- title: A Pod that comes back
  about: Delete one Pod of a Deployment.
  note: The ReplicaSet counts its Pods, and makes a new one for the one that went. Step back to watch it.
  inputs:
    command: kubectl delete pod web-5d9c-a
- title: A rollout that stalls
  about: A new image whose Pods never become ready.
  note: The old Pods keep serving. Type `kubectl rollout undo deployment/web` to go back.
  inputs:
    command: kubectl set image deployment/web app=nginx:1.99
    broken: nginx:1.99
- title: A runbook
  about: Several commands, each with its verdict, and what they come to.
  note: Each line runs in turn. The summary at the end of the steps says what changed and what data is lost.
  inputs:
    objects: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, namespace: shop}
      spec:
        replicas: 2
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: app, image: "nginx:1.27"}]}
      ---
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: uploads, namespace: shop}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 10Gi}}
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: licence
        namespace: shop
        annotations: {helm.sh/resource-policy: keep}
    command: |
      set -e
      TAG=1.28

      # Roll out the new version.
      kubectl -n shop set image deployment/web app=nginx:$TAG
      kubectl -n shop rollout status deployment/web

      kubectl -n shop apply -f - <<EOF
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: release}
      data: {version: "$TAG"}
      EOF

      # The uploads have moved to a bucket.
      kubectl -n shop delete pvc uploads
- title: A stuck Namespace
  about: From nothing but what kubectl describe prints.
  note: The conditions name what is left. Collect it before you reach for `/finalize`.
  inputs:
    command: ""
    objects: |
      Name:         pay
      Labels:       kubernetes.io/metadata.name=pay
      Annotations:  <none>
      Status:       Terminating
      Conditions:
        Type                          Status  LastTransitionTime               Reason                Message
        ----                          ------  ------------------               ------                -------
        NamespaceContentRemaining     True    Mon, 06 Oct 2025 09:07:17 +0000  SomeResourcesRemain   Some resources are remaining: databases.example.com has 1 resource instances
        NamespaceFinalizersRemaining  True    Mon, 06 Oct 2025 09:07:17 +0000  SomeFinalizersRemain  Some content in the namespace has finalizers remaining: example.com/snapshot in 1 resource instances

      No resource quota.

      No LimitRange resource.
