# Values for Amazon MSK with IAM, on EKS. They have been rendered, and not run against MSK.
settings:
  bootstrap-servers: YOUR-BROKER:9098

kafka:
  security.protocol: SASL_SSL
  sasl.mechanism: AWS_MSK_IAM
  sasl.jaas.config: software.amazon.msk.auth.iam.IAMLoginModule required;
  sasl.client.callback.handler.class: software.amazon.msk.auth.iam.IAMClientCallbackHandler

serviceAccount:
  create: true
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::YOUR-ACCOUNT:role/YOUR-ROLE

jarVolume:
  emptyDir: {}

# The jar is aws-msk-iam-auth's "all" build, which has the AWS SDK in it.
initContainers:
  - name: fetch-jar
    image: curlimages/curl
    command:
      - sh
      - -ec
      - |
        curl -fsSL -o /jars/iam.jar https://YOUR-MIRROR/aws-msk-iam-auth-all.jar
        echo "ITS-SHA-256  /jars/iam.jar" | sha256sum -c
    securityContext:
      readOnlyRootFilesystem: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
    volumeMounts:
      - {name: jars, mountPath: /jars}
