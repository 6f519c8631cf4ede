apiVersion: batch/v1
kind: Job
metadata:
  name: export
  namespace: demo
  uid: uid-export
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: busybox}]
---
apiVersion: v1
kind: Pod
metadata:
  name: export-a
  namespace: demo
  uid: uid-export-a
  ownerReferences:
  - apiVersion: batch/v1
    kind: Job
    name: export
    uid: uid-export
    controller: true
    blockOwnerDeletion: true
spec: {containers: [{name: app, image: busybox}]}
