# Two web processes and three workers on shared servers: docker compose -f deploy/compose.scaled.yaml up -d
# Settings go in deploy/.env, which must give PUBLIC_URL, POSTGRES_PASSWORD and MEILI_MASTER_KEY.
# Behind a proxy on this machine, TRUSTED_PROXIES is the Docker network's gateway.
name: zhisou-scaled

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-zhisou: &zhisou
  <<: *service
  image: zhisou
  env_file:
    - path: .env
      required: false
  environment:
    PUBLIC_URL: ${PUBLIC_URL:?set it to the address that visitors use}
    DATABASE_URL: postgresql://zhisou:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/zhisou
    REDIS_URL: redis://valkey
    MEILI_URL: http://meilisearch:7700
    MEILI_MASTER_KEY: ${MEILI_MASTER_KEY:?set it to 16 or more characters}
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }
    meilisearch: { condition: service_healthy }
  stop_grace_period: 30s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *zhisou
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: web
    # Loopback only: a proxy with a certificate shares requests between the two.
    ports: ["127.0.0.1:3000-3001:3000"]
    deploy: { replicas: 2 }

  worker:
    <<: *zhisou
    # The web service builds the image.
    pull_policy: never
    command: worker
    healthcheck: { disable: true }
    deploy: { replicas: 3 }

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: zhisou
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=zhisou]
      interval: 5s

  # It holds only work in hand, which the database can give again.
  valkey:
    <<: *service
    image: valkey/valkey:8
    command: [valkey-server, --save, "", --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s

  meilisearch:
    <<: *service
    image: getmeili/meilisearch:v1.5.1
    environment:
      MEILI_MASTER_KEY: ${MEILI_MASTER_KEY}
      MEILI_ENV: production
      MEILI_NO_ANALYTICS: "true"
      # At its default level it logs every search.
      MEILI_LOG_LEVEL: WARN
    volumes: ["index:/meili_data"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7700/health"]
      interval: 5s

volumes:
  database:
  index:
