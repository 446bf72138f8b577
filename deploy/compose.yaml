# One polling bot and its Redis. Nothing is published to the host.
name: break-the-code

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: break-the-code
    pull_policy: build
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379
      HOST: 0.0.0.0
      PORT: "8080"
      BACKUP_DIR: /backups
    volumes: ["backups:/backups"]
    networks: [outside, inside]
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --aof-use-rdb-preamble, "no", --maxmemory-policy, noeviction, --save, ""]
    volumes: ["games:/data"]
    networks: [inside]
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s
    logging:
      driver: local

networks:
  outside:
  inside:
    internal: true

volumes:
  games:
  backups:
