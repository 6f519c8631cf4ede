# Try it as a merge patch, and watch the proxy.
spec:
  template:
    spec:
      containers:
      - name: app
        image: nginx:1.28
