apiVersion: v2
name: promptrank
description: Keyphrases for every document on a Kafka topic
version: 0.1.0
