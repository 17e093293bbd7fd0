# Two web nodes and a worker behind nginx. It reads .env and tls/ from this folder: see docs/operators.md.
name: trionfi

x-trionfi: &trionfi
  build: ..
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  env_file: .env
  environment:
    TRIONFI_URL: ${TRIONFI_URL:?Set it in .env, like https://play.example.org}
    TRIONFI_SECRET_KEY: ${TRIONFI_SECRET_KEY:?Set it in .env, from `openssl rand -hex 32`}
    TRIONFI_PROXIES: 172.29.78.0/24
    DATABASE_URL: postgres://trionfi:${POSTGRES_PASSWORD:?Set it in .env, from `openssl rand -hex 32`}@postgres/trionfi
    CELERY_BROKER_URL: redis://valkey
  depends_on:
    postgres: {condition: service_healthy}
    valkey: {condition: service_started}

services:
  web1: &web
    <<: *trionfi
    command: serve --host 0.0.0.0 --no-worker

  web2: *web

  worker:
    <<: *trionfi
    command: worker
    healthcheck: {disable: true}

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/trionfi/tls:ro
    depends_on:
      web1: {condition: service_started, restart: true}
      web2: {condition: service_started, restart: true}

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: trionfi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, from `openssl rand -hex 32`}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username trionfi
      interval: 2s
      retries: 30

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, ""]  # It holds only jobs' ids, which the outbox sends again.

networks:
  default:
    ipam:
      config: [{subnet: 172.29.78.0/24}]

volumes:
  postgres:
