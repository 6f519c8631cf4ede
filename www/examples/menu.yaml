patch: []
