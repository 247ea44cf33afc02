# Settings for the service go in a file named .env beside this one.
services:
  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports:
      - ${LIZZY_LISTEN:-127.0.0.1:8443}:8443
    volumes:
      - ./deploy/nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/nginx/upstream.conf:/etc/nginx/upstream.conf:ro
      - ./deploy/nginx/self-signed.sh:/docker-entrypoint.d/40-self-signed.sh:ro
      - ${LIZZY_TLS_DIR:-./deploy/nginx/tls}:/etc/nginx/tls
    depends_on:
      api:
        condition: service_healthy

  api:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 330s
    deploy:
      replicas: ${LIZZY_REPLICAS:-2}
    env_file:
      - path: .env
        required: false
    environment:
      LIZZY_DATABASE_URL: ${LIZZY_DATABASE_URL:-postgresql://lizzy@postgres/lizzy}
      PGPASSWORD: ${POSTGRES_PASSWORD:-lizzy}  # outside the URL, where some characters would need escaping
      LIZZY_TRUSTED_PROXIES: ${LIZZY_TRUSTED_PROXIES:-172.30.83.0/24}
    volumes:
      - data:/data  # the generated encryption key, which the replicas share
    networks: [default, sandbox]
    depends_on:
      postgres:
        condition: service_healthy

  # The native runtime. Put COMPOSE_PROFILES=sandbox and LIZZY_CODE_SANDBOX_URL=http://sandbox:8080 in .env.
  sandbox:
    profiles: [sandbox]
    image: ${LIZZY_SANDBOX_IMAGE:-volcengine/sandbox-fusion:server-20250609}
    init: true
    restart: unless-stopped
    environment:
      HOST: 0.0.0.0
    networks: [sandbox]
    pids_limit: 2048
    mem_limit: ${LIZZY_SANDBOX_MEMORY:-16g}
    tmpfs:
      - /tmp:size=4g,exec
    deploy:
      replicas: ${LIZZY_SANDBOX_REPLICAS:-1}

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

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.83.0/24
  sandbox:
    internal: true  # Code there reaches neither the database nor the internet.

volumes:
  data:
  postgres:
