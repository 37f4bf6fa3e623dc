# From the checkout's root:
#   docker build -f deploy/Dockerfile -t promptrank .                         every ranking's models baked in
#   docker build -f deploy/Dockerfile -t promptrank --build-arg RANKING=default .  0.9 GB smaller
#   docker build -f deploy/Dockerfile -t promptrank --build-arg MODEL=none .  for a volume at /models
#   docker build -f deploy/Dockerfile -t promptrank:cuda --target cuda .      for a volume at /models
# To add jars, such as a login module for Kafka, copy or mount them and set EXTRA_CLASSPATH=/jars/*.

FROM maven:3.9-eclipse-temurin-17 AS source
WORKDIR /source
COPY . .

FROM source AS build-cpu
RUN mvn -B -q -Dquick -Dmaven.test.skip package && tar -xzf target/promptrank.tar.gz -C /opt

FROM source AS build-cuda
RUN mvn -B -q -Dquick -Dmaven.test.skip -Pgpu package && tar -xzf target/promptrank.tar.gz -C /opt

# No model is baked in: the GPU's graph is built on a machine that has one.
FROM nvidia/cuda:12.8.1-cudnn-runtime-ubuntu24.04 AS cuda
RUN apt-get update && apt-get install -y --no-install-recommends openjdk-17-jre-headless \
    && rm -rf /var/lib/apt/lists/* && install -d -o 10001 -g 10001 /models
COPY --from=build-cuda /opt/promptrank /opt/promptrank
USER 10001:10001
ENV PROMPTRANK_DEVICE=cuda
ENV PROMPTRANK_CACHE_DIR=/models
ENV PROMPTRANK_HTTP_HOST=0.0.0.0
ENV DJL_CACHE_DIR=/tmp/djl
ENV XDG_CACHE_HOME=/tmp
ENV LANG=C.UTF-8
ENV JAVA_OPTS="-Xmx768m"
ENV PATH=/opt/promptrank/bin:$PATH
EXPOSE 8080
ENTRYPOINT ["promptrank"]
CMD ["run"]

FROM eclipse-temurin:17-jre AS cpu
RUN install -d -o 10001 -g 10001 /models
COPY --from=build-cpu /opt/promptrank /opt/promptrank
USER 10001:10001
ENV PROMPTRANK_CACHE_DIR=/models
ENV PROMPTRANK_HTTP_HOST=0.0.0.0
# Native libraries unpack under /tmp, which is all that needs to be writable.
ENV DJL_CACHE_DIR=/tmp/djl
ENV XDG_CACHE_HOME=/tmp
# A size, not a share of the container's memory: most of that is for the model, outside the heap.
ENV JAVA_OPTS="-Xmx768m"
ENV PATH=/opt/promptrank/bin:$PATH
# Each must be named again when the image runs, as in PROMPTRANK_MODEL.
ARG MODEL
ARG RANKING
RUN promptrank model fetch ${MODEL:+--model "$MODEL"} ${RANKING:+--ranking "$RANKING"} \
    && rm -rf /tmp/djl
EXPOSE 8080
ENTRYPOINT ["promptrank"]
CMD ["run"]
