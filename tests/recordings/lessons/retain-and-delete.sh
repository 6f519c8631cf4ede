## retain-and-delete
kubectl apply -f - <<'OBJECTS'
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
OBJECTS
# paste
kubectl delete pvc orders
## retain-and-delete/solution
kubectl apply -f - <<'OBJECTS'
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
OBJECTS
# paste
kubectl patch pv orders-disk -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'
kubectl delete pvc orders
