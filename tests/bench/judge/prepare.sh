# shellcheck shell=bash
build odeon odeon-load
