apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: demo
  uid: uid-web
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-1
  namespace: demo
  uid: uid-web-1
  ownerReferences:
  - apiVersion: apps/v1
    kind: Deployment
    name: web
    uid: uid-web
    controller: true
    blockOwnerDeletion: true
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1-a
  namespace: demo
  uid: uid-web-1-a
  labels: {app: web}
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: web-1
    uid: uid-web-1
    controller: true
    blockOwnerDeletion: true
spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1-b
  namespace: demo
  uid: uid-web-1-b
  labels: {app: web}
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: web-1
    uid: uid-web-1
    controller: true
    blockOwnerDeletion: true
spec: {containers: [{name: app, image: nginx}]}
