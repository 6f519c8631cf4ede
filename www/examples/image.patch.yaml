# Now try it as a merge patch.
spec:
  template:
    spec:
      containers:
      - name: app
        image: nginx:1.28
