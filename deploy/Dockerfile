# UNTESTED: this image has never been built. It runs on the CPU.
#
#   docker build -f deploy/Dockerfile -t hf2q .
#   docker run -p 127.0.0.1:8081:8081 -v hf2q:/var/lib/hf2q -e HF2Q_AUTH_TOKEN hf2q MODEL

FROM debian:12-slim AS build
WORKDIR /source
COPY scripts/install-packages.sh scripts/packages.txt scripts/
RUN scripts/install-packages.sh build
COPY . .
RUN scripts/build.sh default hf2q
# The packages that own the libraries which the program loads.
RUN ldd build/hf2q | awk '$2 == "=>" { sub(".*/", "*/", $3); print $3 }' \
    | xargs dpkg-query --search | cut -d: -f1 | sort -u > /runtime-packages

FROM debian:12-slim
COPY --from=build /runtime-packages /
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends ca-certificates curl < /runtime-packages \
    && rm -rf /var/lib/apt/lists /runtime-packages \
    && useradd --uid 10001 --create-home --home-dir /var/lib/hf2q hf2q
COPY --from=build /source/build/hf2q /usr/local/bin/
USER 10001
# Downloads and the model store lie below the home folder.
ENV HOME=/var/lib/hf2q
VOLUME /var/lib/hf2q
EXPOSE 8081
HEALTHCHECK --start-period=1h CMD ["curl", "--silent", "--fail", "http://127.0.0.1:8081/readyz"]
ENTRYPOINT ["hf2q", "serve", "--host", "0.0.0.0", "--log-format", "json"]
