title: Retain and Delete
summary: Deleting a claim may delete the disk. The volume decides, and not the claim.
order: 155
topics: [Volumes, Controllers]
text: |
  The claim `orders` is bound to the volume `orders-disk`, which a provisioner made. Such a volume takes its `persistentVolumeReclaimPolicy` from its StorageClass, and there the default is `Delete`.
inputs:
  objects: |
    apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: orders-disk
      annotations: {pv.kubernetes.io/provisioned-by: disks.example.com}
    spec:
      capacity: {storage: 10Gi}
      accessModes: [ReadWriteOnce]
      persistentVolumeReclaimPolicy: Delete
      storageClassName: fast
      csi: {driver: disks.example.com, volumeHandle: disk-1}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: fast
      resources: {requests: {storage: 10Gi}}
  complete: true
  workloads: true
  command: [&delete kubectl delete pvc orders]
outcome: {objects: {orders: null, orders-disk: null}}
question:
  ask: What becomes of the data?
  choices: [It stays until the volume is deleted too, It is deleted with the disk]
  answer: It is deleted with the disk
  reveal: The volume turns Released, and its provisioner then deletes the disk and the volume. Nobody is asked first.
task:
  ask: Delete the claim, but keep the disk.
  goals:
    The claim is gone: {objects: {orders: null}}
    The volume stays: {/objects/orders-disk/terminating: false}
  solution:
    command:
    - |-
      kubectl patch pv orders-disk -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'
    - *delete
