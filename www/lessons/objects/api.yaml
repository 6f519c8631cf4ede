apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  template:
    spec:
      containers:
      - name: app
        image: example.com/api:1
        env:
        - {name: HOST, value: example.com}
        - {name: TOKEN, value: change-me}
        livenessProbe:
          tcpSocket: {port: 8080}
      nodeSelector:
        disk: ssd
        zone: east
    metadata:
      labels: {app: api}
  selector:
    matchLabels: {app: api}
