# shellcheck shell=bash
need_packages etcd-server iproute2 libfmt-dev nats-server nftables openssl
build odeon odeon-load
