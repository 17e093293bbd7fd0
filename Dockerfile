FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/trionfi \
    && /opt/trionfi/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /data trionfi
COPY --from=build /opt/trionfi /opt/trionfi
ENV PATH=/opt/trionfi/bin:$PATH TRIONFI_HOME=/data
USER trionfi
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz', timeout=10)"]
ENTRYPOINT ["trionfi"]
CMD ["serve", "--host", "0.0.0.0"]
