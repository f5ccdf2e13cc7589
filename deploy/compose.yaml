# Needs DOMAIN and POSTGRES_PASSWORD in a file .env beside it; see docs/deployment.md.
name: dramatis

# Docker keeps every line of a log unless it is told otherwise.
x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options:
      max-size: 10m
      max-file: "5"

x-dramatis: &dramatis
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  environment:
    DRAMATIS_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    DRAMATIS_LOG: info
    DATABASE_URL: postgres://dramatis:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/dramatis
    REDIS_URL: redis://redis:6379/0
  volumes:
    - home:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *dramatis
    command: [serve, --host, 0.0.0.0, --no-workers]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.urlopen("http://127.0.0.1:8000/api/v1/ready/")
      interval: 30s
      start_period: 60s

  worker:
    <<: *dramatis
    command: [worker, --queue, default]

  trainer:
    <<: *dramatis
    command: [worker, --queue, training]

  # Idle unless a project uses a language model.
  llm:
    <<: *dramatis
    command: [worker, --queue, llm]

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: dramatis
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, dramatis]
      interval: 5s
      retries: 20

  # It needs no volume: a job's row is the truth, and a lost message is sent again.
  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]

  proxy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  home:
  database:
  certificates:
