# Values for SCRAM over TLS, with monitoring and scaling. docs/operations.md has the steps.
settings:
  bootstrap-servers: kafka.example.com:9093

kafka:
  security.protocol: SASL_SSL
  sasl.mechanism: SCRAM-SHA-512
  ssl.truststore.type: PEM
  ssl.truststore.location: /etc/promptrank/secrets/ca.crt

secret:
  name: promptrank-kafka
  kafka:
    sasl.jaas.config: sasl.jaas.config

serviceMonitor:
  enabled: true

keda:
  enabled: true
  authentication: promptrank-kafka
