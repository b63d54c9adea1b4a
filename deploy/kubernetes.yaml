# UNTESTED: these manifests have never been applied to a cluster.
#
# Two replicas behind vllm-router; clients use http://hf2q:8081. Build the image from
# deploy/Dockerfile, push it where the cluster can pull it, and name it below. There is no token:
# whatever can reach the pods can use the model, so put authentication in your ingress.
apiVersion: v1
kind: Service
metadata:
  name: hf2q-replicas
spec:
  clusterIP: None
  # The router checks readiness itself, and needs names that always resolve.
  publishNotReadyAddresses: true
  selector: {app: hf2q-replica}
  ports:
    - {name: http, port: 8081}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: hf2q
spec:
  serviceName: hf2q-replicas
  replicas: 2 # each is listed in the router's --worker-urls
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: hf2q-replica}
  template:
    metadata:
      labels: {app: hf2q-replica}
    spec:
      terminationGracePeriodSeconds: 45 # longer than --drain-timeout
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      containers:
        - name: hf2q
          image: hf2q
          args:
            - HuggingFaceTB/SmolLM2-1.7B-Instruct
            - --allowed-host=$(POD).hf2q-replicas
            - --allowed-host=hf2q
          env:
            - name: POD
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          ports:
            - {name: http, containerPort: 8081}
          resources:
            limits: {cpu: "4", memory: 8Gi}
          # An hour to download, convert and load.
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            failureThreshold: 720
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          # After a device failure /health stays up, and only a restart helps.
          livenessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 10
            failureThreshold: 6
          volumeMounts:
            - {name: models, mountPath: /var/lib/hf2q}
  volumeClaimTemplates:
    - metadata:
        name: models
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: hf2q
spec:
  selector: {app: hf2q-router}
  ports:
    - {name: http, port: 8081}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hf2q-router
spec:
  replicas: 1 # routers do not share what they know of the caches
  selector:
    matchLabels: {app: hf2q-router}
  template:
    metadata:
      labels: {app: hf2q-router}
    spec:
      containers:
        - name: router
          image: python:3.12-slim
          command: [sh, -c, 'pip install vllm-router==0.1.17 && exec vllm-router "$@"', router]
          args:
            - --host=0.0.0.0
            - --port=8081
            - --policy=cache_aware
            - --health-check-endpoint=/readyz
            - --health-check-interval-secs=1
            - --health-failure-threshold=1
            - --retry-max-retries=10 # the retries must outlast a health check
            - --worker-startup-timeout-secs=3600
            - --worker-urls
            - http://hf2q-0.hf2q-replicas:8081
            - http://hf2q-1.hf2q-replicas:8081
          ports:
            - {name: http, containerPort: 8081}
          readinessProbe:
            httpGet: {path: /readiness, port: http}
