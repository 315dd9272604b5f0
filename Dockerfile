FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o /out/coil ./cmd/coil && mkdir /out/data

FROM debian:stable-slim
# The certificates are to call bots over HTTPS, and Python is for the workshop.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3 && rm -rf /var/lib/apt/lists/*
COPY --from=build /out/coil /coil
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# SQLite needs somewhere for its temporary files.
ENV COIL_ADDR=:8080 COIL_DATA=/data SQLITE_TMPDIR=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/coil"]
CMD ["serve"]
