# From the root of a checkout: docker build -f deploy/Dockerfile -t zhisou .

# The makers' image is built for musl, and Node's addons need glibc.
FROM mambaorg/micromamba:2 AS meilisearch
USER root
RUN micromamba create --yes --prefix /opt/meilisearch --override-channels -c conda-forge meilisearch=1.5.1

FROM node:24-bookworm-slim AS build
WORKDIR /opt/zhisou
COPY . .
RUN node scripts/build.js \
 && npm prune --omit=dev --ignore-scripts \
 && rm -rf .next/cache app bench cli crawler lib

FROM node:24-bookworm-slim
RUN apt-get update \
 && apt-get install --yes --no-install-recommends chromium fonts-wqy-microhei \
 && rm -rf /var/lib/apt/lists/*
COPY --from=meilisearch /opt/meilisearch /opt/meilisearch
COPY --from=build /opt/zhisou /opt/zhisou
RUN ln -s /opt/meilisearch/bin/meilisearch /usr/local/bin/meilisearch \
 && ln -s /opt/zhisou/bin/zhisou.js /usr/local/bin/zhisou \
 && install -d -o node -g node -m 700 /data

USER node
WORKDIR /data
VOLUME /data
ENV DATA_DIR=/data HOST=0.0.0.0 PORT=3000 CHROMIUM_PATH=/opt/zhisou/deploy/chromium.sh
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["zhisou"]
CMD ["start"]
