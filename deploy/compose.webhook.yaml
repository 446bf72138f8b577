# Laid over compose.yaml: two bot processes behind Caddy, which gets a certificate for DOMAIN.
services:
  bot:
    environment:
      WEBHOOK_URL: https://${DOMAIN:?set DOMAIN in .env}/telegram
      WEBHOOK_SECRET: ${WEBHOOK_SECRET:?set WEBHOOK_SECRET in .env}
    deploy:
      replicas: 2

  proxy:
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [outside]
    restart: unless-stopped
    logging:
      driver: local

volumes:
  certificates:
