name: termspace

x-termspace: &termspace
  image: termspace
  pull_policy: never # `build` would print its progress into a captured token
  environment:
    TERMSPACE_DSN: postgresql://termspace@postgres/termspace
    PGPASSWORD: ${TERMSPACE_PASSWORD:?set TERMSPACE_PASSWORD}
    TERMSPACE_ADDRESS: service:50051
    TERMSPACE_TOKEN: ${TERMSPACE_TOKEN:-}
  depends_on:
    postgres: { condition: service_healthy }

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 2gb # for building an HNSW index
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      TERMSPACE_PASSWORD: ${TERMSPACE_PASSWORD:?set TERMSPACE_PASSWORD}
    volumes:
      - database:/var/lib/postgresql
      - ./init-database.sql:/docker-entrypoint-initdb.d/termspace.sql:ro
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, -U, postgres]
      interval: 5s
      retries: 20

  service:
    <<: *termspace
    build: # here alone, since services that build one tag in parallel can collide
      context: ..
      dockerfile: docker/Dockerfile
      args:
        EXTRAS: ${TERMSPACE_EXTRAS:-}
    restart: unless-stopped
    command: [termspace, serve, --host, 0.0.0.0, --http-port, "8642", --no-builds]
    stop_grace_period: 25s
    ports: # plain text, so not beyond this machine unless asked
      - ${TERMSPACE_BIND:-127.0.0.1}:50051:50051
      - ${TERMSPACE_BIND:-127.0.0.1}:8642:8642
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8642/healthz')"]

  worker:
    <<: *termspace
    restart: unless-stopped
    command: [ingest, worker]
    volumes:
      - cache:/home/termspace/data

  ingest:
    <<: *termspace
    profiles: [jobs]
    command: [ingest, build, --config, /project/termspace.toml]
    volumes:
      - ${TERMSPACE_PROJECT:-./project}:/project:ro
      - cache:/home/termspace/data

  nightly:
    <<: *termspace
    profiles: [jobs]
    command: [termspace-eval, nightly, --config, /project/nightly.toml]
    volumes:
      - ${TERMSPACE_PROJECT:-./project}:/project:ro
      - ${TERMSPACE_PROJECT:-./project}/reports:/project/reports

volumes:
  database:
  cache:
