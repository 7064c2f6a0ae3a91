# docs/deployment.md explains this file, and the variables that it reads from .env.
name: forkpoint

x-service: &service
  restart: unless-stopped
  logging: {driver: local}  # The default driver never rotates.

x-forkpoint: &forkpoint
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  environment:
    DATABASE_URL: postgresql://forkpoint@postgres:5432/forkpoint
    PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}@redis:6379/0
    FORKPOINT_URL: ${FORKPOINT_URL:-http://127.0.0.1:${FORKPOINT_PORT:-8000}}
    # A proxy on the host arrives from Docker's own network. Narrow this before publishing the port beyond loopback.
    FORKPOINT_PROXIES: ${FORKPOINT_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    FORKPOINT_HSTS_DAYS: ${FORKPOINT_HSTS_DAYS:-180}
    FORKPOINT_ENDPOINTS: ${FORKPOINT_ENDPOINTS:+/etc/forkpoint/endpoints.yaml}
    FORKPOINT_INSTALLED: /etc/forkpoint/installed
    TIME_ZONE: ${TIME_ZONE:-UTC}

x-mounts:
  - &files files:/srv/files
  - &installed ${FORKPOINT_INSTALLED:-nothing-installed}:/etc/forkpoint/installed:ro
  - &endpoints
    type: bind
    source: ${FORKPOINT_ENDPOINTS:-/dev/null}
    target: /etc/forkpoint/endpoints.yaml
    read_only: true
    bind: {create_host_path: false}

services:
  # The Dockerfile has its command and health check.
  web:
    <<: *forkpoint
    ports: ["127.0.0.1:${FORKPOINT_PORT:-8000}:8000"]
    volumes: [home:/var/lib/forkpoint, *files, *installed, *endpoints]

  # Each has a home of its own, in its container, so any number can run.
  worker:
    <<: *forkpoint
    command: [forkpoint, worker, --both-queues, --wait, --show-logs, --processes, "${WORKER_PROCESSES:-2}"]
    healthcheck:
      test: [CMD, forkpoint, worker, --both-queues, --check]
      interval: 30s
      timeout: 20s
      start_period: 1h
    scale: ${WORKERS:-1}
    mem_limit: &memory ${WORKER_MEMORY:-4g}
    memswap_limit: *memory
    cpu_shares: 256  # So that pages stay quick while every core is simulating.
    env_file: [{path: keys.env, required: false}]
    extra_hosts: ["host.docker.internal:host-gateway"]
    volumes: [*files, *installed, *endpoints]

  postgres:
    <<: *service
    image: postgres:18-trixie
    # A failed statement, and the key that it collided with, may hold a token, so neither is logged.
    command: [postgres, --max_connections=300, --jit=off, --log_min_error_statement=panic, --log_error_verbosity=terse]
    environment:
      POSTGRES_USER: forkpoint
      POSTGRES_PASSWORD: *postgres-password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --locale-provider=icu --icu-locale=und
    healthcheck:
      # Over TCP, since the temporary server that sets up a new volume answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=forkpoint]
      interval: 5s
      start_period: 10m
    shm_size: 256m
    stop_grace_period: 2m
    volumes: [postgres:/var/lib/postgresql]  # From 18 on, the image keeps its data in 18/docker under this.

  # It keeps nothing on disk, since a job's row outlives its message.
  redis:
    <<: *service
    image: redis:8
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:-}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-}
    healthcheck:
      test: [CMD-SHELL, redis-cli -p 6379 ping | grep -qx PONG]
      interval: 5s

volumes:
  home:
  files:
  postgres:
  nothing-installed:
