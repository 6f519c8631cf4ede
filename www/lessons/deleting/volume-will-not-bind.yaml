title: The volume that will not bind again
summary: A Released volume still remembers the claim that is gone.
order: 160
topics: [Volumes, Controllers]
text: |
  The volume `orders-disk` has the policy `Retain`, so it survives its claim. The claim is deleted by mistake, and created again under the same name.
inputs:
  objects: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: orders-disk}
    spec:
      capacity: {storage: 10Gi}
      accessModes: [ReadWriteOnce]
      persistentVolumeReclaimPolicy: Retain
      csi: {driver: disks.example.com, volumeHandle: disk-1}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 10Gi}}
  complete: true
  workloads: true
  command:
  - &delete kubectl delete pvc orders
  - &create |-
    kubectl apply -f - <<'END'
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders}
    spec:
      accessModes: [ReadWriteOnce]
      volumeName: orders-disk
      resources: {requests: {storage: 10Gi}}
    END
outcome: {/objects/orders/status/phase: Pending, /objects/orders-disk/status/phase: Released}
question:
  ask: Does the new claim get the volume?
  choices: ["Yes, it has the same name", "No, it stays Pending"]
  answer: No, it stays Pending
  reveal: The volume's `claimRef` holds the uid of the old claim. That keeps the data from whoever happens to pick the same name.
task:
  ask: Bind the new claim to the old data.
  goals:
    The claim is Bound: {/objects/orders/status/phase: Bound, /objects/orders-disk/status/phase: Bound, removed: [orders]}
  solution:
    command:
    - *delete
    - *create
    - |-
      kubectl patch pv orders-disk -p '{"spec":{"claimRef":null}}'
    - sleep 20
