apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers:
      - name: app
        image: nginx:1.27
      - name: proxy
        image: envoy:1.33
      tolerations:
      - key: gpu
        operator: Exists
    metadata:
      labels: {app: web}
  selector:
    matchLabels: {app: web}
