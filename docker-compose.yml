services:
  api:
    build: .
    init: true
    restart: unless-stopped
    environment:
      LIZZY_DATABASE_URL: postgresql://lizzy:${POSTGRES_PASSWORD:-lizzy}@postgres/lizzy
      LIZZY_SECRET_KEY: ${LIZZY_SECRET_KEY:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data  # the generated encryption key
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lizzy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-lizzy}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lizzy]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
