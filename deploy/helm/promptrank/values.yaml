# Build it from deploy/Dockerfile, and push it where your cluster can pull it.
image:
  repository: promptrank
  tag: latest
  pullSecrets: []

# Any option of `promptrank run`, without its dashes. A list repeats it.
settings:
  bootstrap-servers: kafka:9092
  input-topic: documents
  application-id: promptrank
  log-format: json

# POST /v1/extract and its page, behind the Service <name>-api on port 8080.
api:
  enabled: false
  # Runs `promptrank serve` in place of `run`: the API alone, without Kafka.
  only: false
  # The key in secret.name that holds the bearer token. Without one, the API is open.
  tokenKey: ""

# Properties for Kafka's clients, such as security.protocol.
kafka: {}

secret:
  # A Secret of yours, whose keys become files in /etc/promptrank/secrets.
  name: ""
  # Kafka properties that take their value from a key of it, as in `sasl.jaas.config: jaas`.
  kafka: {}

# A volume for the model, such as `persistentVolumeClaim: {claimName: models}` or `emptyDir: {}`.
# Without one, the model is the image's, and nothing is downloaded.
modelVolume: {}

# A volume of jars to add to the class path, such as a login module for Kafka. It is at /jars.
jarVolume: {}
# They can fill a jarVolume of `emptyDir: {}`, by mounting the volume "jars". ../msk.yaml does so.
initContainers: []

serviceAccount:
  create: false
  # Without `create`, an account of yours. With it, the default is the Deployment's name.
  name: ""
  # For the created account, such as eks.amazonaws.com/role-arn.
  annotations: {}

replicas: 1
# Each works on one document at a time.
cores: 2
# The heap is a part of the memory. The model and its work take the rest.
memory: 2Gi
heap: 768m
# More flags for the JVM, such as -Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=URL.
javaOptions: ""
# For the CUDA image, which needs a modelVolume too.
gpus: 0

# A stop takes up to 10 s. The API adds 5 s, and the time to finish the requests in hand.
terminationGracePeriodSeconds: 60

serviceMonitor:
  enabled: false
  labels: {}

# To install the alerts: --set-file prometheusRule.rules=deploy/prometheus/alerts.yml
prometheusRule:
  rules: ""
  labels: {}

keda:
  enabled: false
  minReplicas: 1
  # KEDA also stops at the number of partitions.
  maxReplicas: 12
  # The lag for each replica: about a minute's work.
  lagThreshold: 500
  # Only for minReplicas 0. Make it at least the number of partitions, since a transaction's
  # marker leaves a lag of 1 in each. As many real records may then wait until more come.
  activationLagThreshold: 12
  # A TriggerAuthentication of yours, for a secured cluster.
  authentication: ""

# More variables, such as HF_TOKEN from a Secret.
env: []
nodeSelector: {}
tolerations: []
affinity: {}
