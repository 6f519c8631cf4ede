## volume-will-not-bind
kubectl apply -f - <<'OBJECTS'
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
OBJECTS
# paste
kubectl delete pvc orders
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders}
spec:
  accessModes: [ReadWriteOnce]
  volumeName: orders-disk
  resources: {requests: {storage: 10Gi}}
END
## volume-will-not-bind/solution
kubectl apply -f - <<'OBJECTS'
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
OBJECTS
# paste
kubectl delete pvc orders
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders}
spec:
  accessModes: [ReadWriteOnce]
  volumeName: orders-disk
  resources: {requests: {storage: 10Gi}}
END
kubectl patch pv orders-disk -p '{"spec":{"claimRef":null}}'
sleep 20
