apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  resourceVersion: "116"
  generation: 1
spec:
  template:
    spec:
      containers:
      - name: app
        image: nginx:1.27
      - name: proxy
        image: envoy:1.33
    metadata:
      labels: {app: web}
  selector:
    matchLabels: {app: web}
  replicas: 3
