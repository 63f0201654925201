# PostgreSQL, the API and two workers. docs/deployment.md has the steps; the first is to make a key.
x-latentql: &latentql
  build: .
  init: true
  restart: unless-stopped
  environment:
    LATENTQL_DATABASE_URL: postgres://latentql@database/latentql
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_connections=300
    environment:
      POSTGRES_USER: latentql
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U latentql
      interval: 2s
      retries: 30

  api:
    <<: *latentql
    command: serve --jobs 0
    ports:
      - 127.0.0.1:4000:4000

  worker:
    <<: *latentql
    command: worker
    deploy:
      replicas: 2

volumes:
  database:
