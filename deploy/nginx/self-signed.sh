#!/bin/sh
# Makes a certificate for localhost in the folder named first, unless there is one already.
set -eu
folder=${1:-/etc/nginx/tls}
[ -e "$folder/cert.pem" ] || openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 825 \
  -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout "$folder/key.pem" -out "$folder/cert.pem"
