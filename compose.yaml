# A cluster on one host with one GPU. Put LEIAN_PASSWORD, of letters and digits, in a file `.env`.
# No port is published: commands run in the `leian` service. See docs/deployment.md.
name: leian

x-leian: &leian
  environment:
    LEIAN_DATABASE__URL: postgresql://leian:${LEIAN_PASSWORD:?put LEIAN_PASSWORD in .env}@postgres/leian
    LEIAN_WORKERS__BROKER: redis://:${LEIAN_PASSWORD}@redis:6379/0
    LEIAN_ELASTICSEARCH__URL: http://elasticsearch:9200
    LEIAN_ELASTICSEARCH__USERNAME: elastic
    LEIAN_ELASTICSEARCH__PASSWORD: ${LEIAN_PASSWORD}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    elasticsearch: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: leian
      POSTGRES_PASSWORD: ${LEIAN_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host localhost --username leian
      interval: 5s

  # It keeps nothing: workers find lost messages again in SQL.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${LEIAN_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${LEIAN_PASSWORD}
    healthcheck:
      test: redis-cli ping
      interval: 5s

  elasticsearch:
    image: elasticsearch:9.1.0
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD: ${LEIAN_PASSWORD}
      ES_JAVA_OPTS: -Xms2g -Xmx2g
    volumes: [elasticsearch:/usr/share/elasticsearch/data]
    healthcheck:
      test: curl --fail --silent --user "elastic:$$ELASTIC_PASSWORD" localhost:9200/_cluster/health
      interval: 5s
      retries: 60

  gpu-worker:
    <<: *leian
    build: { context: ., args: { FAISS: faiss-gpu } }
    restart: unless-stopped
    command: [worker, --queues, "interactive,rerank,answer", --device, "cuda:0", --beat]
    stop_grace_period: 1m
    volumes: [gpu-worker:/data]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  ingest-worker:
    <<: *leian
    build: .
    restart: unless-stopped
    command: [worker, --queues, ingest, --device, cpu]
    volumes: [ingest-worker:/data]

  leian:
    <<: *leian
    build: .
    profiles: [commands]
    volumes: [commands:/data, ./files:/files]
    working_dir: /files

volumes:
  postgres:
  elasticsearch:
  gpu-worker:
  ingest-worker:
  commands:
