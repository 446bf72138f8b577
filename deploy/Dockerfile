FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/tgbot \
 && pip --python /opt/tgbot/bin/python install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/tgbot /opt/tgbot
# A new volume mounted here takes this owner.
RUN install -d -m 700 -o 10001 -g 10001 /backups
ENV PATH=/opt/tgbot/bin:$PATH HOST=0.0.0.0 PORT=8080 BACKUP_DIR=/backups
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz', timeout=5)"]
ENTRYPOINT ["tgbot"]
CMD ["run"]
