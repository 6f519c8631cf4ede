## the-smallest-volume-that-fits
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: large}
spec: {capacity: {storage: 9Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: small}
spec: {capacity: {storage: 2Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: tiny}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: shared}
spec: {capacity: {storage: 2Gi}, accessModes: [ReadWriteOnce, ReadWriteMany], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
END
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: a}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 2Gi}}}
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: b}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 2Gi}}}
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: c}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 20Gi}}}
END
kubectl get pvc
kubectl get pv

## selectors-and-modes
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: gold, labels: {tier: gold}}
spec: {capacity: {storage: 5Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: plain}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: raw}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}, volumeMode: Block}
END
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: picky}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 1Gi}}, selector: {matchLabels: {tier: gold}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: many}
spec: {accessModes: [ReadWriteMany], storageClassName: "manual", resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: device}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 1Gi}}, volumeMode: Block}
END
kubectl get pvc
kubectl get pv plain

## a-reserved-volume
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: kept}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}, claimRef: {namespace: default, name: mine}}
END
# paste
kubectl get pv
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 1Gi}}}
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: mine}
spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1Gi}}}
END
kubectl get pvc
kubectl delete pvc mine
kubectl get pv
kubectl patch pv kept --type=json -p '[{"op":"remove","path":"/spec/claimRef/uid"}]'
kubectl get pv

## a-released-volume-set-to-delete
kubectl apply -f - <<'END'
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
reclaimPolicy: Retain
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: "fast", resources: {requests: {storage: 1Gi}}}
END
# paste
kubectl delete pvc data
kubectl get pv -o custom-columns=POLICY:.spec.persistentVolumeReclaimPolicy,STATUS:.status.phase,CLAIM:.spec.claimRef.name --sort-by=.spec.claimRef.name
kubectl patch pv $(kubectl get pv -o jsonpath='{.items[0].metadata.name}') -p '{"spec":{"persistentVolumeReclaimPolicy":"Delete"}}'
kubectl get pv

## a-static-volume-set-to-delete
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: folder}
spec: {capacity: {storage: 2Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, storageClassName: "manual", hostPath: {path: /mnt/data}}
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: a}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: b}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 2Gi}}}
END
# paste
kubectl delete pvc a b
kubectl get pv
kubectl get pv -o jsonpath='{.items[*].status.message}'
kubectl delete pv disk folder

## the-volume-before-its-claim
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 1Gi}}}
END
# paste
kubectl delete pv disk --wait=false
kubectl get pv
kubectl delete pvc data
kubectl get pv

## a-lost-claim
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 1Gi}}}
END
# paste
kubectl delete pv disk --wait=false
kubectl patch pv disk -p '{"metadata":{"finalizers":null}}'
kubectl get pvc
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: user}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: app, image: "shop/app:1"}]}
END
kubectl get pod user -o jsonpath='{.status.conditions[0].message}'
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
END
sleep 16
kubectl get pvc

## a-claim-in-use
kubectl apply -f - <<'END'
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: "fast", resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl delete pvc data --wait=false
kubectl get pvc -o name
kubectl delete pods -l app=web
kubectl get pods
kubectl get pv
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: "fast", resources: {requests: {storage: 1Gi}}}
END
sleep 12
kubectl get pods

## claims-of-a-stateful-set
kubectl apply -f - <<'END'
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
END
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 2
  serviceName: db
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}}]
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl scale statefulset db --replicas=1
kubectl get pv -o custom-columns=POLICY:.spec.persistentVolumeReclaimPolicy,STATUS:.status.phase,CLAIM:.spec.claimRef.name --sort-by=.spec.claimRef.name
kubectl delete statefulset db
kubectl get pv -o custom-columns=POLICY:.spec.persistentVolumeReclaimPolicy,STATUS:.status.phase,CLAIM:.spec.claimRef.name --sort-by=.spec.claimRef.name
kubectl delete pvc -l app=db
kubectl get pv

## a-retention-policy
kubectl apply -f - <<'END'
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
volumeBindingMode: WaitForFirstConsumer
END
# paste
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 2
  serviceName: db
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}}]
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
END
sleep 5
kubectl get pods
kubectl scale statefulset db --replicas=1
kubectl get pv -o custom-columns=POLICY:.spec.persistentVolumeReclaimPolicy,STATUS:.status.phase,CLAIM:.spec.claimRef.name --sort-by=.spec.claimRef.name
kubectl delete statefulset db
kubectl get pv

## local-volumes
kubectl apply -f - <<'END'
apiVersion: v1
kind: Node
metadata: {name: node-2, labels: {kubernetes.io/hostname: node-2, kubernetes.io/os: linux}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: on-2}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "local", local: {path: /mnt/disk}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-2]}]}]}}}
END
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: a}
spec: {accessModes: [ReadWriteOnce], storageClassName: "local", resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: b}
spec: {accessModes: [ReadWriteOnce], storageClassName: "local", resources: {requests: {storage: 1Gi}}}
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: first}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: a}}], containers: [{name: app, image: "shop/app:1"}]}
END
kubectl get pod first -o jsonpath='{.spec.nodeName}'
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: second}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: b}}], containers: [{name: app, image: "shop/app:1"}]}
END
kubectl get pod second -o jsonpath='{.status.conditions[0].message}'
kubectl get pvc

## an-ephemeral-claim
kubectl apply -f - <<'END'
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
END
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: scratch}
spec: {volumes: [{name: tmp, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}}}}], containers: [{name: app, image: "shop/app:1"}]}
END
sleep 4
kubectl get pvc
kubectl get pods
kubectl delete pod scratch
kubectl get pvc,pv

## a-default-class-that-comes-late
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: user}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: lost}
spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: none}}], containers: [{name: app, image: "shop/app:1"}]}
END
kubectl get pod user -o jsonpath='{.status.conditions[0].message}'
kubectl get pod lost -o jsonpath='{.status.conditions[0].message}'
kubectl apply -f - <<'END'
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: disks.example.com
END
sleep 20
kubectl get pvc
kubectl get pods

## a-named-volume-that-does-not-fit
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
END
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: big}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 5Gi}}, volumeName: disk}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: early}
spec: {accessModes: [ReadWriteOnce], storageClassName: "manual", resources: {requests: {storage: 1Gi}}, volumeName: later}
END
kubectl get pvc
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolume
metadata: {name: later}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: "manual", csi: {driver: disks.example.com, volumeHandle: disk}}
END
sleep 16
kubectl get pvc
kubectl get pv

## what-budgets-allow
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 5
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 3
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, labels: {app: bare}}
spec: {containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl apply -f - <<'END'
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: api}
spec: {maxUnavailable: 34%, selector: {matchLabels: {app: api}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: bare}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: bare}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: none}
spec: {minAvailable: 1, selector: {matchLabels: {app: none}}}
END
kubectl get pdb
kubectl scale deployment web --replicas=2
kubectl get pdb web -o jsonpath='{.status.expectedPods} {.status.desiredHealthy} {.status.disruptionsAllowed}'

## a-drain-with-nowhere-to-go
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
END
# paste
kubectl drain node-1 --timeout=7s
kubectl get deployments
kubectl apply -f - <<'END'
apiVersion: v1
kind: Node
metadata: {name: node-2, labels: {kubernetes.io/hostname: node-2, kubernetes.io/os: linux}}
END
sleep 5
kubectl drain node-1
kubectl get deployments

## two-budgets-for-one-pod
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: again}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
END
# paste
kubectl drain node-1
kubectl drain node-1 --disable-eviction
kubectl get pods

## a-dry-drain
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: bare}
spec: {containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl drain node-1 --dry-run=client --force
kubectl drain node-1 --dry-run=server --pod-selector app=web
kubectl get nodes
kubectl drain
kubectl drain node-9
kubectl cordon node-1 -l a=b

## a-drain-and-a-finalizer
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: held, finalizers: [example.com/hold]}
spec: {containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl drain node-1 --force --timeout=4s
kubectl get pods -o name
kubectl patch pod held -p '{"metadata":{"finalizers":null}}'
kubectl drain node-1

## cordon-by-label
kubectl apply -f - <<'END'
apiVersion: v1
kind: Node
metadata: {name: node-2, labels: {kubernetes.io/hostname: node-2, kubernetes.io/os: linux, pool: a}}
---
apiVersion: v1
kind: Node
metadata: {name: node-3, labels: {kubernetes.io/hostname: node-3, kubernetes.io/os: linux, pool: a}}
END
# paste
kubectl cordon -l pool=a
kubectl get node node-2 -o jsonpath='{.spec.taints[*].key}'
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
END
kubectl get pods -o jsonpath='{.items[*].spec.nodeName}'
kubectl uncordon node-2 node/node-3
kubectl uncordon node-1 node-2
kubectl get nodes

## an-eviction-by-hand
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: a, labels: {app: web}}
spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: b, labels: {app: web}}
spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
END
# paste
echo '{"apiVersion":"policy/v1","kind":"Eviction","metadata":{"name":"a"}}' | kubectl create --raw /api/v1/namespaces/default/pods/a/eviction -f -
echo '{"apiVersion":"policy/v1","kind":"Eviction","metadata":{"name":"b"}}' | kubectl create --raw /api/v1/namespaces/default/pods/b/eviction -f -
kubectl get pods

## the-words-of-taint
# paste
kubectl taint nodes node-1 a=b:NoSchedule c:PreferNoSchedule
kubectl taint nodes node-1 a=c:NoSchedule --overwrite
kubectl get node node-1 -o jsonpath='{.spec.taints}'
kubectl taint nodes node-1 x:NoSchedule-
kubectl taint nodes node-1 a=b
kubectl taint nodes node-1 a=b:Never
kubectl taint pods a a=b:NoSchedule
kubectl taint nodes --all a- d=e:NoSchedule
kubectl taint nodes node-1 z=z:NoSchedule --dry-run=client

## a-toleration-that-ends
kubectl apply -f - <<'END'
apiVersion: v1
kind: Pod
metadata: {name: patient}
spec: {tolerations: [{key: upkeep, operator: Exists, effect: NoExecute, tolerationSeconds: 12}], containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: hasty, labels: {app: hasty}}
spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: hasty}
spec: {minAvailable: 1, selector: {matchLabels: {app: hasty}}}
END
# paste
kubectl taint node node-1 upkeep:NoExecute
kubectl get pods -o name
sleep 14
kubectl get pods -o name

## a-job-that-expires-later
kubectl apply -f - <<'END'
apiVersion: batch/v1
kind: Job
metadata: {name: later}
spec:
  ttlSecondsAfterFinished: 12
  template:
    spec: {restartPolicy: Never, containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl patch $(kubectl get pods -o name) --subresource=status -p '{"status":{"phase":"Succeeded"}}'
kubectl get jobs -o name
sleep 15
kubectl get jobs,pods -o name

## a-named-port
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1", ports: [{name: http, containerPort: 8080}]}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
END
# paste
kubectl get endpoints web
kubectl patch deployment web --type=json -p '[{"op":"replace","path":"/spec/template/spec/containers/0/ports/0/name","value":"web"}]'
kubectl get endpoints web
kubectl get endpointslices
kubectl rollout undo deployment web
kubectl get endpoints web -o jsonpath='{.subsets[*].ports[*].port}'

## pods-that-are-not-ready
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "example.com/broken:1"}]}
END
# paste
kubectl apply -f - <<'END'
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: all}
spec: {selector: {app: web}, clusterIP: None, publishNotReadyAddresses: true}
END
kubectl get endpoints web all
kubectl get endpoints web -o jsonpath='{.subsets[0].notReadyAddresses[0].targetRef.kind}'
kubectl get endpointslices -l kubernetes.io/service-name=all -o jsonpath='{.items[0].endpoints[0].conditions} {.items[0].metadata.labels}'
kubectl scale deployment web --replicas=0
kubectl get endpointslices -l kubernetes.io/service-name=web

## endpoints-come-back
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
END
# paste
kubectl delete endpoints web
kubectl get endpoints web
kubectl label service web team=a
kubectl get endpoints,endpointslices -l team=a -o name
kubectl delete deployment web
kubectl get endpoints web

## prune-everything
kubectl apply -f - <<'END'
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a, namespace: shop}
data: {a: b}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: b}
data: {a: b}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
---
apiVersion: v1
kind: Secret
metadata: {name: s}
END
# paste
cat > keep.yaml <<'END'
apiVersion: v1
kind: ConfigMap
metadata: {name: b}
data: {a: b}
END
kubectl apply -f keep.yaml --prune --all --dry-run=client
kubectl apply -f keep.yaml --prune --all --prune-allowlist=apps/v1/Deployment --prune-allowlist=core/v1/Secret
kubectl apply -f keep.yaml --prune --all --prune-allowlist=Secret
kubectl apply -f keep.yaml --prune --all --server-side
kubectl apply -f keep.yaml --prune -l team=none

## prune-a-claim
kubectl apply -f - <<'END'
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
END
kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, labels: {team: a}}
spec: {accessModes: [ReadWriteOnce], storageClassName: "fast", resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a, labels: {team: a}}
data: {a: b}
END
# paste
kubectl apply --prune -l team=a -f - <<'END'
apiVersion: v1
kind: ConfigMap
metadata: {name: a, labels: {team: a}}
data: {a: b}
END
kubectl get pvc,pv

## bounds-and-roles
kubectl apply -f - <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "shop/app:1"}]}
END
# paste
kubectl autoscale deployment web --min=2 --max=3
sleep 18
kubectl get deployment web
kubectl apply -f - <<'END'
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: all}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {into: all}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: part, labels: {into: all}}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
END
kubectl get clusterrole all -o jsonpath='{.rules}'
kubectl delete clusterrole part
kubectl get clusterrole all -o jsonpath='{.rules}'
