FROM python:3.13-slim-trixie
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*
COPY . /src
RUN pip install --no-cache-dir "/src[master]" && rm -rf /src && useradd --create-home canasta
RUN install -d -m 700 -o canasta -g canasta /var/lib/canasta
ENV CANASTA_DATA_DIR=/var/lib/canasta
USER canasta
EXPOSE 8000
CMD ["canasta", "serve", "--host", "0.0.0.0", "--workers", "2"]
